// Commands as they are typed, with their redirections.
#pragma once

#include "samples.hpp"

namespace clgl::test {

class InShell : public InFolder {
protected:
    /// Runs in the folder, with this build's programs on PATH. `$demo` is a small and quick run of the demo.
    [[nodiscard]] Outcome shell(const std::string& line) const {
        return run({"bash", "-c", "set -o pipefail; PATH=$0:$PATH; " + line, built("bin")},
                   {"-uDISPLAY", "-uWAYLAND_DISPLAY", "-C" + folder.path().string(),
                    "demo=clgl --headless --scene gradient --size 32x16"});
    }
    [[nodiscard]] bool has(const std::string& name) const { return std::filesystem::exists(folder / name); }
    [[nodiscard]] std::string text(const std::string& name) const { return read_text(folder / name); }
};

}  // namespace clgl::test
