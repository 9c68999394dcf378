// Extensions, the two device queries, and contexts.
#include <filesystem>

#include "process.hpp"
#include "sharing_fixture.hpp"

namespace clgl::test {
namespace {

TEST_F(Sharing, TheExtensionsAreListedInBothForms) {
    EXPECT_TRUE(
        lists_extension(cl::Platform(platform).getInfo<CL_PLATFORM_EXTENSIONS>(), sharing_layer_extension));
    std::vector<cl_name_version> versioned;
    device.getInfo(CL_DEVICE_EXTENSIONS_WITH_VERSION, &versioned);
    for (const std::string_view name : {"cl_khr_gl_sharing", "cl_khr_gl_event"}) {
        EXPECT_TRUE(has_extension(device, name));
        EXPECT_EQ(std::ranges::count_if(versioned, [&](const auto& entry) { return name == entry.name; }), 1);
    }
    std::string own;
    device.getInfo(query_driver_extensions, &own);
    EXPECT_THAT(device.getInfo<CL_DEVICE_EXTENSIONS>(), testing::StartsWith(own));
    EXPECT_FALSE(lists_extension(own, "cl_khr_gl_sharing"));
    EXPECT_NE(clGetExtensionFunctionAddressForPlatform(platform, "clCreateEventFromGLsyncKHR"), nullptr);
}

TEST_F(Sharing, AContextReportsItsPropertiesAndWhoShares) {
    EXPECT_EQ(context.getInfo<CL_CONTEXT_PROPERTIES>(), properties());
    cl_bool emulated = CL_FALSE;
    context.getInfo(query_sharing_emulated, &emulated);
    EXPECT_TRUE(emulated);
    EXPECT_EQ(cl::Context(device, properties().data()).getInfo<CL_CONTEXT_REFERENCE_COUNT>(), 1U);
}

TEST_F(Sharing, EveryDeviceCanShareButOnlyOneIsCurrent) {
    int current_devices = 0;
    for (const DeviceEntry& entry : list_devices()) {
        platform = entry.platform();
        std::array<cl_device_id, 16> devices{};
        EXPECT_EQ(clGetGLContextInfoKHR(properties().data(), CL_DEVICES_FOR_GL_CONTEXT_KHR, sizeof(devices),
                                        devices.data(), nullptr),
                  CL_SUCCESS);
        EXPECT_THAT(devices, testing::Contains(entry.device()));
        size_t size = 0;
        clGetGLContextInfoKHR(properties().data(), CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR, 0, nullptr, &size);
        current_devices += static_cast<int>(size / sizeof(cl_device_id));
        EXPECT_NO_THROW(cl::Context(entry.type, properties().data()));
    }
    // Where the GL context's GPU has no OpenCL device, each platform offers one.
    if (!gl.is_software() && device.getInfo<CL_DEVICE_TYPE>() == CL_DEVICE_TYPE_GPU) {
        EXPECT_EQ(current_devices, 1);
    }
}

TEST_F(Sharing, BadPropertiesAreRefused) {
    const auto outcomes = [&](const Properties& list) {
        size_t size = 0;
        const cl::Context made(clCreateContext(list.data(), 1, &device(), nullptr, nullptr, &status));
        return std::pair(
            status, clGetGLContextInfoKHR(list.data(), CL_DEVICES_FOR_GL_CONTEXT_KHR, 0, nullptr, &size));
    };
    const auto with = [&](cl_context_properties name, cl_context_properties value) {
        Properties list = properties();
        list.insert(list.end() - 1, {name, value});
        return list;
    };
    constexpr cl_int no_such_context = CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR;
    Properties list = properties();
    for (const cl_context_properties handle :
         {cl_context_properties{0}, reinterpret_cast<cl_context_properties>(&list)}) {
        list[1] = handle;
        EXPECT_EQ(outcomes(list), std::pair(no_such_context, no_such_context));
    }
    list[1] = list[3] = 0;  // What GLX says of an EGL context. Null is the default, so it is no error.
    EXPECT_EQ(outcomes(list).second, no_such_context);
    list = properties();
    list[2] = CL_GLX_DISPLAY_KHR;
    EXPECT_EQ(outcomes(list), std::pair(no_such_context, no_such_context));
    EXPECT_EQ(outcomes(with(CL_WGL_HDC_KHR, 1)), std::pair(CL_INVALID_OPERATION, CL_INVALID_OPERATION));
    EXPECT_EQ(outcomes(with(CL_GLX_DISPLAY_KHR, 0)), std::pair(CL_SUCCESS, CL_SUCCESS));
    EXPECT_EQ(outcomes(with(CL_CONTEXT_INTEROP_USER_SYNC, CL_TRUE)).first, CL_INVALID_PROPERTY);
    EXPECT_THAT(outcomes(with(0x7777, 1)), testing::Pair(testing::Ne(CL_SUCCESS), CL_INVALID_VALUE));
    char too_small = 0;
    EXPECT_EQ(
        clGetGLContextInfoKHR(properties().data(), CL_DEVICES_FOR_GL_CONTEXT_KHR, 1, &too_small, nullptr),
        CL_INVALID_VALUE);
    EXPECT_EQ(clGetGLContextInfoKHR(properties().data(), CL_CONTEXT_DEVICES, 0, nullptr, nullptr),
              CL_INVALID_VALUE);
}

TEST_F(Sharing, APlainContextCannotShare) {
    const GLuint name = make_buffer(Bytes(4));
    const cl::Buffer shared = share_buffer(name);
    const cl::Context plain(device);
    const cl::CommandQueue plain_queue(plain, device);
    for (cl_context handle : {plain(), cl_context{}}) {
        EXPECT_EQ(clCreateFromGLBuffer(handle, CL_MEM_READ_WRITE, name, &status), nullptr);
        EXPECT_EQ(status, CL_INVALID_CONTEXT);
    }
    EXPECT_EQ(clEnqueueAcquireGLObjects(plain_queue(), 1, &shared(), 0, nullptr, nullptr),
              CL_INVALID_CONTEXT);
    cl_bool emulated = CL_TRUE;
    plain.getInfo(query_sharing_emulated, &emulated);
    EXPECT_FALSE(emulated);
}

TEST_F(Sharing, ObjectsOutliveTheProgramsReferenceToTheirContext) {
    const GLuint name = make_buffer(Bytes(4));
    const cl::Buffer shared = share_buffer(name);
    context = cl::Context();
    EXPECT_EQ(filled_by_cl(shared, name, 5, 4), Bytes(4, 5));
}

TEST_F(Sharing, AContextThatOnlyAPlainBufferHeldStillShares) {
    const cl::Buffer plain(context, CL_MEM_READ_WRITE, 4);
    queue = cl::CommandQueue();
    context = cl::Context();
    context = plain.getInfo<CL_MEM_CONTEXT>();
    EXPECT_EQ(context.getInfo<CL_CONTEXT_PROPERTIES>(), properties());
    queue = cl::CommandQueue(context, device);
    const GLuint name = make_buffer(Bytes(4));
    const cl::Buffer shared = share_buffer(name);
    EXPECT_EQ(filled_by_cl(shared, name, 5, 4), Bytes(4, 5));
}

TEST_F(Sharing, AContextTakesItsWorkerWithIt) {
    const auto workers = [] {
        int count = 0;
        for (const auto& task : std::filesystem::directory_iterator("/proc/self/task")) {
            count += read_text(task.path() / "comm") == "clgl layer\n" ? 1 : 0;
        }
        return count;
    };
    const GLuint name = make_buffer(Bytes(4));
    const int before = workers();
    ASSERT_GE(before, 1);
    for (int round = 0; round < 5; ++round) {
        context = cl::Context(device, properties().data());
        queue = cl::CommandQueue(context, device);
        const cl::Buffer shared = share_buffer(name);
        acquire(shared);
        release(shared);
    }
    EXPECT_TRUE(eventually([&] { return workers() <= before; }));
}

}  // namespace
}  // namespace clgl::test
