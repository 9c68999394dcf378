// Messages that float over the picture, whether or not the panel is shown.
#pragma once

#include <chrono>
#include <string>

#include "widgets.hpp"

namespace clgl::ui {

class Notices {
public:
    /// It goes by itself after a few seconds, or when the next one comes.
    void tell(std::string message, bool is_error);
    void dismiss() { message_.clear(); }
    /// `problem`, such as a build error, stays for as long as it is passed. True if what shows has changed.
    bool update(const std::string& problem);

    [[nodiscard]] bool empty() const { return message_.empty() && problem_.empty(); }
    /// At the top of the area, in its middle.
    void show(Box area) const;

private:
    std::string problem_;
    std::string message_;
    bool is_error_ = false;
    std::chrono::steady_clock::time_point deadline_;
};

}  // namespace clgl::ui
