// What the doctor needs of the operating system.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "findings.hpp"
#include "gl_binding.hpp"

namespace clgl::doctor {

/// For the head of the report.
std::string describe_system();

struct NamedWindowSystem {
    const char* name;
    WindowSystem system;
    bool needs_display;
};
/// Those through which a GL context can be made here.
std::vector<NamedWindowSystem> window_systems();

/// Throws unless the library loads and exports `function`. Returns its file. It stays loaded.
std::string load_library(const std::string& name, const char* function);

/// An empty value unsets it.
void set_variable(const std::string& name, const std::string& value);

LevelZero list_level_zero();

/// In the doctor, before it starts a probe: makes sure that it learns how each one ends.
void watch_children();
/// In a probe, first: it is to die with the doctor, crash plainly and leave no core file. Its stdin is
/// binary.
void become_probe();
/// Whether a thread of these processes, or of the compilers that they started, is running, or waiting for
/// a core or a disk. Each call may compare with the last.
bool any_awake(const std::set<std::int64_t>& processes);
/// The remedy for a finding, where that differs from the one for Linux. Otherwise empty.
std::string_view system_remedy(std::string_view id);

/// For example "Segmentation fault".
std::string describe_signal(int number);

}  // namespace clgl::doctor
