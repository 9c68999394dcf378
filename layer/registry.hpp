// The layer's records about the driver's objects. Programs keep the driver's own handles.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <unordered_map>
#include <utility>
#include <vector>

namespace clgl::layer {

/// One table for each type of record. A record is never destroyed under the lock.
template <typename Record>
class Registry {
public:
    static void add(const void* handle, std::shared_ptr<Record> record) {
        const std::lock_guard lock(table().mutex);
        table().records[handle].swap(record);
        table().empty = false;
    }

    static std::shared_ptr<Record> remove(const void* handle) {
        const std::lock_guard lock(table().mutex);
        const auto node = table().records.extract(handle);
        table().empty = table().records.empty();
        return node ? std::move(node.mapped()) : nullptr;
    }

    /// Null for a handle that is none of the layer's business.
    static std::shared_ptr<Record> find(const void* handle) {
        if (empty()) return nullptr;
        const std::lock_guard lock(table().mutex);
        const auto found = table().records.find(handle);
        return found != table().records.end() ? found->second : nullptr;
    }

    static std::vector<std::shared_ptr<Record>> all() {
        std::vector<std::shared_ptr<Record>> records;
        const std::lock_guard lock(table().mutex);
        for (const auto& entry : table().records) records.push_back(entry.second);
        return records;
    }

    static bool empty() { return table().empty; }

private:
    struct Table {
        std::mutex mutex;
        std::unordered_map<const void*, std::shared_ptr<Record>> records;
        std::atomic<bool> empty = true;
    };

    /// It outlives the program's own statics, which may still release OpenCL objects.
    static Table& table() {
        static auto* const instance = new Table;
        return *instance;
    }
};

}  // namespace clgl::layer
