// The loader rejects a driver that lacks any of these tables. The test driver leaves them empty.
#define EMPTY(name)                                                                 \
    extern "C" [[gnu::visibility("default")]] int name##ProcAddrTable(int, void*) { \
        return 0;                                                                   \
    }

// clang-format off
EMPTY(zeGetEvent) EMPTY(zeGetEventPool) EMPTY(zeGetFence) EMPTY(zeGetImage) EMPTY(zeGetModuleBuildLog)
EMPTY(zeGetPhysicalMem) EMPTY(zeGetSampler) EMPTY(zeGetVirtualMem) EMPTY(zetGetDevice) EMPTY(zetGetContext)
EMPTY(zetGetCommandList) EMPTY(zetGetKernel) EMPTY(zetGetModule) EMPTY(zetGetDebug) EMPTY(zetGetMetric)
EMPTY(zetGetMetricGroup) EMPTY(zetGetMetricQuery) EMPTY(zetGetMetricQueryPool) EMPTY(zetGetMetricStreamer)
EMPTY(zetGetTracerExp) EMPTY(zesGetDevice) EMPTY(zesGetDriver) EMPTY(zesGetDiagnostics) EMPTY(zesGetEngine)
EMPTY(zesGetFabricPort) EMPTY(zesGetFan) EMPTY(zesGetFirmware) EMPTY(zesGetFrequency) EMPTY(zesGetLed)
EMPTY(zesGetMemory) EMPTY(zesGetPerformanceFactor) EMPTY(zesGetPower) EMPTY(zesGetPsu) EMPTY(zesGetRas)
EMPTY(zesGetScheduler) EMPTY(zesGetStandby) EMPTY(zesGetTemperature)
    // clang-format on
