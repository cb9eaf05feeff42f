#include "core/io/gdal.h"

#include <ogr_srs_api.h>
#include <ogrsf_frmts.h>

#include <mutex>

namespace skewscope {

void setUpGdal()
{
    static std::once_flag once;
    std::call_once(once, [] {
        RegisterOGRShape();
        RegisterOGRGeoPackage();
        RegisterOGRFlatGeobuf();
        OSRSetPROJEnableNetwork(FALSE);
    });
}

double usableMemoryBytes()
{
    const GIntBig bytes = CPLGetUsablePhysicalRAM();
    return bytes > 0 ? static_cast<double>(bytes) : std::numeric_limits<double>::infinity();
}

GdalFailures::GdalFailures()
    : m_handler(
          [](CPLErr level, CPLErrorNum /*number*/, const char* message) {
              std::string& first = *static_cast<std::string*>(CPLGetErrorHandlerUserData());
              if (level >= CE_Failure && first.empty()) {
                  first = message;
              }
          },
          &m_first)
{
}

} // namespace skewscope
