#pragma once

#include "ui/tabs/log/calibration_view.h"
#include "ui/tabs/log/join_view.h"
#include "ui/tabs/page.h"

namespace skewscope {

/// A real run: its stages, its joins and its findings, and calibration from it.
class LogTab : public Page {
    Q_OBJECT

public:
    explicit LogTab(StudyModel& model);

    /// A file, or the folder of a rolled log.
    void open(const std::filesystem::path& path) { m_log->open(path); }

signals:
    void closed();

protected:
    void follow() override;
    void forget() override;

private:
    enum class Form : std::uint8_t { Text, Json };

    QWidget* logButton();
    QAction* openAction(const QString& name, const QString& text, bool isFolder);
    void copyReport(Form form);
    void showReading(double share);
    void showSheet(const std::shared_ptr<const LogSheet>& sheet);
    void showFindings();

    OpenLog* m_log;
    QAction* m_openFile;
    QAction* m_openFolder;
    QAction* m_cancel;
    QAction* m_back;
    FiguresTable* m_stages;
    JoinView* m_joins;
    FactSheet* m_findings;
    QStackedWidget* m_findingsOrNotice;
    CalibrationView* m_calibration;
    QLabel* m_summary;
    ViewSwitch* m_view;
    QWidget* m_menu;
    std::weak_ptr<const LogSheet> m_shownSheet;
    std::weak_ptr<const Hindsight> m_shownFindings;
    LatestJob m_copyJob{this};
};

} // namespace skewscope
