// OpenCL requires that either every work-item of a group meets a barrier, or none does. So a group starts
// as a plain loop, and pays for fibres only if its first work-item meets one. That work-item stays on the
// thread's own stack and leads: at each barrier it runs every other one up to the same point.
#include "work_group.hpp"

#include <boost/context/fiber.hpp>
#include <boost/context/pooled_fixedsize_stack.hpp>
#include <vector>

namespace clgl::host {
namespace {

using boost::context::fiber;

class Scheduler {
public:
    void run(KernelEntry entry, const Group& group) {
        entry_ = entry;
        group_ = &group;
        entry(&group, 0);
        advance_followers();  // From the last barrier to their end.
        followers_.clear();
    }

    void barrier() {
        if (leader_) {  // Set only while a follower runs.
            leader_ = std::move(leader_).resume();
            return;
        }
        if (followers_.empty()) create_followers();
        advance_followers();
    }

private:
    void create_followers() {
        for (Count item = 1; item < group_->size[0] * group_->size[1] * group_->size[2]; ++item) {
            followers_.emplace_back(std::allocator_arg, stacks_, [this, item](fiber&& leader) {
                leader_ = std::move(leader);
                entry_(group_, item);
                return std::move(leader_);
            });
        }
    }

    void advance_followers() {
        for (fiber& follower : followers_) {
            if (follower) follower = std::move(follower).resume();
        }
    }

    // The odd 256 bytes keep the tops of the stacks out of each other's cache sets.
    boost::context::pooled_fixedsize_stack stacks_{(64 << 10) + 256};
    std::vector<fiber> followers_;
    fiber leader_;
    KernelEntry entry_ = nullptr;
    const Group* group_ = nullptr;
};

Scheduler& scheduler() {
    thread_local Scheduler mine;
    return mine;
}

}  // namespace

void run_work_group(KernelEntry entry, Group& group) {
    group.barrier = reinterpret_cast<Count>(+[] { scheduler().barrier(); });
    scheduler().run(entry, group);
}

}  // namespace clgl::host
