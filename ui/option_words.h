#pragma once

#include <QString>

namespace skewscope {

/// Core's messages name the command line's options. This names the window's fields instead:
/// "--left-layer" becomes "“Layer” in the left input's settings".
QString inWindowWords(const QString& message);

} // namespace skewscope
