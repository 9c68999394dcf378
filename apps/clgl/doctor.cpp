// clgl doctor: tries every strategy, and explains each failure.
#include "doctor.hpp"

#include "commands.hpp"

namespace clgl {

Action define_doctor(CLI::App& command) {
    const auto options = std::make_shared<doctor::Options>();
    command.add_flag("--json", options->json, "For programs");
    command.add_option("--timeout", options->timeout, "A driver that is idle for this long counts as hung")
        ->check(CLI::Range(0.1, 3600.0).description(""))
        ->type_name("SECONDS")
        ->capture_default_str();
    command.add_option("--jobs", options->jobs, "Probes to run at once")
        ->check(CLI::Range(1, 64).description(""))
        ->type_name("N")
        ->capture_default_str();
    command.add_flag("--probe", options->is_probe)->group("");
    command.footer("Exit status: 0 no problem, 1 a problem, 3 no strategy works on any device");
    return [options] { return options->is_probe ? doctor::serve_probe() : doctor::run(*options); };
}

}  // namespace clgl
