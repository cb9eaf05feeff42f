#include "ui/panels/config_panel.h"

#include "core/study/study_config.h"
#include "ui/panels/controls.h"

#include <QAction>
#include <QBoxLayout>
#include <QClipboard>
#include <QFontDatabase>
#include <QGuiApplication>
#include <QPlainTextEdit>

namespace skewscope {

ConfigPanel::ConfigPanel(const StudyModel& model)
    : m_model(model)
    , m_format(new QComboBox)
    , m_text(new QPlainTextEdit)
    , m_copy(new QAction(tr("Copy config"), this))
{
    m_format->setObjectName(tr("Config format"));
    m_format->setAccessibleName(tr("Config format"));
    m_format->addItems({QStringLiteral("spark-defaults.conf"), QStringLiteral("spark-submit")});
    connect(m_format, &QComboBox::currentIndexChanged, this, &ConfigPanel::followModel);

    QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    font.setPointSizeF(0.9 * this->font().pointSizeF());
    m_text->setFont(font);
    m_text->setAccessibleName(tr("Config"));
    m_text->setReadOnly(true);
    m_text->setTabChangesFocus(true);
    m_text->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);

    m_copy->setObjectName(m_copy->text());
    m_copy->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_C);
    connect(m_copy, &QAction::triggered, this,
            [this] { QGuiApplication::clipboard()->setText(m_text->toPlainText()); });

    auto* top = new QHBoxLayout;
    top->addWidget(heading(tr("Config")), 1);
    top->addWidget(m_format);
    top->addWidget(buttonFor(m_copy));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(top);
    layout->addWidget(m_text);
    connect(&model, &StudyModel::changed, this, &ConfigPanel::followModel);
}

void ConfigPanel::followModel()
{
    QString text;
    m_text->setPlaceholderText({});
    if (const std::shared_ptr<const Preview>& preview = m_model.preview()) {
        try {
            text =
                toQt(configOf(*preview, static_cast<ConfigFormat>(m_format->currentIndex())).text);
        } catch (const Error& error) {
            m_text->setPlaceholderText(toQt(error.what()));
        }
    }
    if (text != m_text->toPlainText()) {
        m_text->setPlainText(text);
    }
    m_text->setEnabled(m_model.isCurrent());
    m_copy->setEnabled(m_model.isCurrent() && !text.isEmpty());
}

} // namespace skewscope
