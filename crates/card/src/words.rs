//! The card's words, in English and Chinese.

use inlay_core::limits::{FOLLOW_UP_BYTES, FOLLOW_UPS_PER_WINDOW, LINKED_FILES, OUTSIDE_BYTES};
use inlay_core::outside::{Problem, Purpose};
use inlay_core::refusal::Refusal;
use inlay_core::wire::Restart;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Language {
    #[default]
    English,
    Chinese,
}

macro_rules! words {
    ($($name:ident: $en:literal, $zh:literal;)*) => {
        impl Language {
            $(pub const fn $name(self) -> &'static str {
                match self { Self::English => $en, Self::Chinese => $zh }
            })*
        }
    };
}

macro_rules! sentences {
    ($($name:ident($($value:ident: $type:ty),*): $en:literal, $zh:literal;)*) => {
        impl Language {
            $(pub fn $name(self, $($value: $type),*) -> String {
                match self { Self::English => format!($en), Self::Chinese => format!($zh) }
            })*
        }
    };
}

words! {
    tag: "en", "zh";
    untitled: "Widget", "小组件";
    drawing: "Drawing…", "正在绘制…";
    downloading: "Downloading…", "正在下载…";
    cut: "Cut short", "已中断";
    failed: "Failed", "失败";
    replaced: "Replaced", "已替换";
    set_aside: "Not used: it does not work", "未采用：无法正常运行";
    other_version: "Another version is open", "已打开其他版本";
    earlier_version: "Previous version", "上一个版本";
    later_version: "Next version", "下一个版本";
    set_frame_url: " Set frame-url to run widgets under a strict policy.", "请设置 frame-url，以便在严格策略下运行。";

    zoom_in: "Zoom in", "放大";
    zoom_out: "Zoom out", "缩小";
    pans: "Scroll sideways for the rest", "左右滑动查看其余部分";
    show_whole: "Show whole", "显示全貌";
    enlarge: "Enlarge", "放大阅读";
    point: "Ask about a part", "针对某个部分提问";
    source: "View source", "查看源码";
    fullscreen: "Fullscreen", "全屏";
    exit_fullscreen: "Exit fullscreen", "退出全屏";
    menu: "More actions", "更多操作";
    copy: "Copy source", "复制源码";
    download_svg: "Download SVG", "下载 SVG";
    download_html: "Download HTML", "下载 HTML";
    download_png: "Download PNG", "下载 PNG";
    reset: "Reset", "重置";
    run: "Run", "运行";
    retry: "Retry", "重试";
    load: "Load", "加载";
    run_without: "Run without", "不加载，直接运行";
    stop: "Stop", "停止";
    send: "Send", "发送";
    save: "Save", "保存";
    fix: "Fix this", "修复此问题";
    ok: "OK", "确定";
    cancel: "Cancel", "取消";
    copy_text: "Copy", "复制";
    dismiss: "Dismiss", "关闭";

    cut_notice: "This widget was cut short. What arrived is shown, and no script runs.", "此小组件的输出被中断。这里是已收到的内容，脚本不会运行。";
    cut_early: "This widget was cut short before anything was drawn.", "此小组件在绘制前就被中断了。";
    rejected: "The call failed, so no script runs.", "调用失败，脚本不会运行。";
    the_source: "The source", "源码";
    the_title: "The title", "标题";
    the_arguments: "The argument text", "参数文本";
    the_follow_up: "The follow-up", "追问";

    scripts_off: "Scripts are turned off here, so this widget is a still picture.", "此处已禁用脚本，小组件仅静态显示。";
    scripts_ask: "This widget has scripts, which run only when you ask.", "此小组件包含脚本，经你同意后才会运行。";
    not_responding: "This widget is not responding.", "此小组件没有响应。";
    stopped: "This widget stopped responding, so its scripts are off.", "此小组件曾失去响应，脚本已停止。";
    stalled_behind: "This widget is waiting for one that is out of view. Stop turns off only that one:", "此小组件正在等待视野外的另一个小组件。“停止”只会关闭那一个：";
    stalled: "The widgets here have stalled, and the cause is not known. Stop restarts them.", "此处的小组件已卡住，原因不明。“停止”会重新启动它们。";
    paused: "The widgets here stalled again, so each waits for Run.", "此处的小组件再次卡住，需逐个点击“运行”。";
    navigated: "This widget tried to leave its frame, so its scripts are off.", "此小组件试图跳转页面，脚本已停止。";
    slow_download: "A library that this widget needs is still downloading.", "此小组件需要的库仍在下载。";
    library_failed: "A library could not be loaded. The widget is not at fault. If Retry does not help, reload the page: the app may have been updated.", "无法加载库。这不是小组件的问题。如果重试无效，请刷新页面：应用可能已更新。";
    went_wrong: "Something here does not look right.", "此处显示似乎有误。";
    code_as_text: "This widget’s code is shown as text, and did not run.", "此小组件的代码显示为文本，未能运行。";
    this_part: "this part", "此部分";
    crashed: "This widget’s script failed.", "此小组件的脚本出错。";
    empty: "This widget is empty: it drew nothing.", "此小组件为空，没有绘制任何内容。";
    blocked: "Blocked, because a widget cannot fetch anything itself:", "已拦截（小组件不能自行获取外部资源）：";
    not_loaded: "This could not be loaded:", "以下文件无法加载：";
    code_files: "code", "代码";
    style_files: "styles", "样式";
    data_files: "data", "数据";
    font_files: "fonts", "字体";
    picture_files: "pictures", "图片";
    comma: ", ", "、";

    no_fullscreen: "This widget asks for fullscreen.", "此小组件请求全屏。";
    not_printed: "This widget was not loaded in time. Close the print preview, wait a moment, and print again.", "此小组件未能及时加载。请关闭打印预览，稍等片刻后重新打印。";
    no_print: "Widgets cannot print. Download it first.", "小组件不能打印，请先下载。";
    no_pointer_lock: "Widgets cannot lock the pointer.", "小组件不能锁定指针。";
    no_nested_scripts: "Scripts in a nested frame do not run.", "嵌套框架的脚本不会运行。";
    denied: "Widgets cannot use this:", "小组件不能使用：";

    alert: "The widget says:", "小组件提示：";
    question: "The widget asks:", "小组件询问：";
    presses_lost: "This widget could not come back as you left it, so it restarted.", "此小组件无法恢复到你离开时的样子，已重新开始。";
    presses_lost_in_edit: "This is a new version, so what you did with its buttons has started again.", "这是新版本，之前通过按钮做的操作已重新开始。";
    moving_restarted: "This widget’s moving parts started again.", "此小组件中自行变化的部分已重新开始。";
    presses_unknown: "Only this widget’s fields were saved. Check any choice that you made with a button.", "此小组件只保存了输入的内容。请检查之前通过按钮做出的选择。";
    state_unused: "This version does not show your earlier work. That is kept for the next one.", "此版本没有显示你之前的内容。这些内容已保留，供下一版本使用。";
    state_dropped: "Some of your work does not fit this version, and has started again. The earlier version still has it.", "你的部分内容不适用于此版本，已重新开始。旧版本中仍保留着这些内容。";
    unplaced: "You had entered:", "你之前输入过：";
    as_left: "As you left it", "查看离开时的样子";
    copy_shown: "This is a still copy of the widget as you left it.", "这是你离开时小组件的静态副本。";
    was_reset: "This widget was reset.", "此小组件已重置。";
    undo: "Undo", "撤销";
    not_saved: "Your work in this widget is not being saved: the storage is full or cannot be reached.", "你在此小组件中的内容没有被保存：存储空间已满或无法访问。";
    not_read: "Any work that you saved in this widget could not be read: the storage cannot be reached.", "无法读取你在此小组件中保存过的内容：存储无法访问。";
    not_carried: "Your work in the earlier version could not be read, so it is not here.", "无法读取你在旧版本中的内容，因此这里没有显示。";
    partly_saved: "Some of your latest work in this widget cannot be saved.", "你在此小组件中的部分最新内容无法保存。";
    later_release: "Your work in this widget was saved by a newer version of the app. It is left as it is, and changes here are not saved.", "此小组件的内容由更新版本的应用保存，已原样保留；此处的改动不会被保存。";

    checked: "checked", "已选中";
    not_checked: "not checked", "未选中";
    value_shared: "Your entry goes to the model with your next message, if new", "你填写的 1 项内容如有更新，会随下一条消息发给模型";
    values_kept: "Your entries are kept from the model", "你填写的内容不会发给模型";
    values_unreadable: "Your entries are kept from the model, since this setting cannot be read", "无法读取此设置，因此你填写的内容不会发给模型";
    share: "Send values to the model", "将填写内容发给模型";
    switch_not_saved: "This setting could not be saved, so it will not outlast this page.", "无法保存此设置，它只在当前页面有效。";
    before: "Before", "改动前";
    after: "After", "改动后";
    data: "Data:", "数据：";
    choose_part: "Choose a part: click or tap it, or use the arrow keys and Enter.", "请选择一个部分：点击它，或使用方向键和回车键。";
    parts: "Parts of the widget", "小组件的各个部分";
    your_question: "Your question", "你的问题";
    about: "About", "关于";

    sharing_feature: "sharing", "分享";
    clipboard_feature: "reading the clipboard", "读取剪贴板";
    screen_feature: "recording the screen", "录制屏幕";
    camera_feature: "the camera or microphone", "摄像头或麦克风";
    midi_feature: "MIDI devices", "MIDI 设备";
    files_feature: "your files", "你的文件";
    awake_feature: "keeping the screen on", "保持屏幕常亮";
    rotation_feature: "locking the screen’s rotation", "锁定屏幕方向";
    background_feature: "working in the background", "后台运行";

    link_refused: "Only http and https links can be opened.", "只能打开 http 和 https 链接。";
    source_copied: "Source copied.", "已复制源码。";
    copied: "Copied.", "已复制。";
    no_picture: "The widget could not be turned into a picture.", "无法将小组件转换为图片。";

    offer: "The widget wants to send:", "小组件想要发送：";
    awaiting_send: "The user has been offered this text, and must press Send.", "已向用户显示此内容，需由用户点击“发送”。";
    just_sent: "This double click has already sent it.", "这次双击已发送过此内容。";
    sending: "Sending…", "正在发送…";
    sent: "Sent:", "已发送：";
    queued: "Queued. It goes when this reply ends, or with your next message if you stop the reply:", "已排队。将在本次回复结束后发送；如果停止回复，则随你的下一条消息发送：";
    no_text: "The follow-up has no text.", "追问内容为空。";
    no_follow_ups: "Follow-ups are not available here.", "此处不支持追问。";
    not_stored: "The chat has not stored this widget’s result yet.", "对话尚未保存此小组件的结果。";
    fix_sent: "Asked the model to fix this widget.", "已请模型修复此小组件。";
}

sentences! {
    writing_script(size: &str): "Writing script… {size}", "正在编写脚本… {size}";
    writing_style(size: &str): "Writing styles… {size}", "正在编写样式… {size}";
    bytes(count: usize): "{count} bytes", "{count} 字节";

    too_large(what: &str, actual: usize, limit: usize, round: &str): "{what} is {actual} bytes; the limit is {limit} bytes{round}.", "{what}为 {actual} 字节，上限是 {limit} 字节{round}。";
    missing(key: &str): "The widget is empty: “{key}” is missing or blank.", "小组件为空：“{key}”缺失或为空白。";
    not_text(key: &str): "“{key}” must be a string.", "“{key}”必须是字符串。";
    too_deep(depth: usize, limit: usize): "The arguments nest {depth} levels deep; the limit is {limit}.", "参数嵌套达到 {depth} 层，上限是 {limit} 层。";
    malformed(position: usize): "The arguments are not a valid JSON object at character {position}.", "参数不是有效的 JSON 对象（第 {position} 个字符）。";
    unescaped_quote(position: usize): "The arguments are not valid JSON: an unescaped quote before character {position}.", "参数不是有效的 JSON：第 {position} 个字符之前有未转义的引号。";

    policy(directive: &str): "This page’s Content Security Policy blocks the widget: it lacks {directive}.", "此页面的内容安全策略（CSP）阻止了小组件：缺少 {directive}。";
    frame_refused(url: &str, directive: &str): "The frame page {url} did not start: this page’s Content Security Policy does not allow it in {directive}.", "框架页面 {url} 未能启动：此页面的内容安全策略（CSP）的 {directive} 不允许加载它。";
    frame_missing(url: &str, status: u32): "The frame page {url} did not start: HTTP {status}.", "框架页面 {url} 未能启动：HTTP {status}。";
    frame_is_other_page(url: &str): "The frame page {url} did not start: it is not Inlay’s frame.html.", "框架页面 {url} 未能启动：它不是 Inlay 的 frame.html。";
    frame_policy(url: &str, directive: &str): "The frame page {url} did not start: its own Content Security Policy lacks {directive}.", "框架页面 {url} 未能启动：其自身的内容安全策略（CSP）缺少 {directive}。";
    frame_denied(url: &str): "The frame page {url} did not start: it is served with X-Frame-Options: DENY.", "框架页面 {url} 未能启动：其响应带有 X-Frame-Options: DENY。";
    frame_slow(url: &str): "The frame page {url} has not started yet.", "框架页面 {url} 尚未启动。";

    needs_files(what: &str): "This widget needs {what} from the web:", "此小组件需要从以下网站加载{what}：";
    offers_files(what: &str): "This widget can load {what} from the web:", "此小组件可从以下网站加载{what}：";
    addresses(count: usize): "Full addresses ({count})", "完整地址（{count}）";
    more(count: usize): "{count} more", "另有 {count} 个";
    failure(address: &str, reason: &str): "{address} ({reason})", "{address}（{reason}）";
    both(first: &str, last: &str): "{first} and {last}", "{first}和{last}";

    link(host: &str): "The widget links to {host}:", "小组件的链接指向 {host}：";
    file(size: &str): "The widget offers a file ({size}):", "小组件提供了一个文件（{size}）：";
    no_file(reason: &str): "The file could not be made: {reason}", "无法生成文件，请重试。";
    task_failed(reason: &str): "That did not work: {reason}", "操作失败：{reason}";
    at_line(line: usize): " at line {line}: ", "（第 {line} 行）：";
    values_shared(count: usize): "Your {count} entries go to the model with your next message, if new", "你填写的 {count} 项内容如有更新，会随下一条消息发给模型";
    version(number: usize, count: usize): "Version {number} of {count}", "第 {number} 版，共 {count} 版";
    reworded(before: &str, after: &str): "“{before}” is now “{after}”.", "“{before}”已改为“{after}”。";
    changes(count: usize): "What changed ({count})", "改动内容（{count}）";
    question_refused(reason: &str): "Not sent: {reason}", "未发送：{reason}";
    refused(reason: &str): "Not sent. {reason}", "未发送。{reason}";
}

impl Language {
    /// The reverse of [`Language::tag`].
    pub fn from_tag(tag: &str) -> Self {
        if tag == Self::Chinese.tag() { Self::Chinese } else { Self::English }
    }

    /// Inlay's host refuses in English. An app's own reason is left as it is.
    pub(crate) fn refusal(self, message: String) -> String {
        match Refusal::from_message(&message).filter(|_| self == Self::Chinese) {
            None => return message,
            Some(Refusal::AgentNotLive) => "此对话未处于活动状态，请重新打开。",
            Some(Refusal::InvalidSeq) => "此小组件的结果编号无效。",
            Some(Refusal::NoSuchResult) => "对话中找不到此小组件的结果。",
            Some(Refusal::NotAWidgetResult) => "该结果并非来自小组件。",
            Some(Refusal::NotInteractive) => "只有 HTML 小组件可以发送追问。",
            Some(Refusal::Blank) => self.no_text(),
            Some(Refusal::TooLong { bytes }) => {
                return self.too_large("追问连同其标签", bytes, FOLLOW_UP_BYTES, "");
            }
            Some(Refusal::RateLimited { retry_ms }) => {
                let seconds = retry_ms / 1000;
                return format!(
                    "每分钟最多发送 {FOLLOW_UPS_PER_WINDOW} 条追问，请在 {seconds} 秒后重试。"
                );
            }
        }
        .to_owned()
    }

    pub(crate) fn all_of(self, items: &[&str]) -> String {
        match items {
            [first @ .., last] if !first.is_empty() => self.both(&first.join(self.comma()), last),
            _ => items.concat(),
        }
    }

    pub(crate) const fn purpose(self, purpose: Purpose) -> &'static str {
        match purpose {
            Purpose::Code => self.code_files(),
            Purpose::Style => self.style_files(),
            Purpose::Data => self.data_files(),
            Purpose::Font => self.font_files(),
            Purpose::Picture => self.picture_files(),
        }
    }

    pub(crate) fn problem(self, problem: Problem) -> String {
        match problem {
            _ if self == Self::English => problem.reason(),
            Problem::Status(status) => format!("服务器返回 HTTP {status}"),
            Problem::Unreachable => "无法访问、未开放跨域（CORS），或已跳转到其他网站".into(),
            Problem::Stalled => "长时间没有响应".into(),
            Problem::TooLarge => {
                format!("文件过大：每个小组件最多加载 {} MiB", OUTSIDE_BYTES >> 20)
            }
            Problem::TooMany => format!("文件过多：每个小组件最多加载 {LINKED_FILES} 个"),
            Problem::NotAModule => "不是 JavaScript 模块".into(),
        }
    }

    pub(crate) const fn restart(self, restart: Restart) -> &'static str {
        match restart {
            Restart::Presses => self.presses_lost(),
            Restart::Edited => self.presses_lost_in_edit(),
            Restart::Moving => self.moving_restarted(),
            Restart::Unknown => self.presses_unknown(),
        }
    }

    pub(crate) const fn on_or_off(self, is_on: bool) -> &'static str {
        if is_on { self.checked() } else { self.not_checked() }
    }

    /// What a user would call the browser feature with this API.
    pub(crate) fn feature(self, api: &str) -> &str {
        match api.trim_start_matches("navigator.") {
            "share" => self.sharing_feature(),
            "clipboard.read" | "clipboard.readText" => self.clipboard_feature(),
            "mediaDevices.getDisplayMedia" => self.screen_feature(),
            "mediaDevices.getUserMedia" => self.camera_feature(),
            "requestMIDIAccess" => self.midi_feature(),
            "storage.estimate" | "storage.getDirectory" => self.files_feature(),
            "showDirectoryPicker" | "showOpenFilePicker" | "showSaveFilePicker" => {
                self.files_feature()
            }
            "wakeLock.request" => self.awake_feature(),
            "screen.orientation.lock" => self.rotation_feature(),
            "locks.request" | "serviceWorker" => self.background_feature(),
            _ => api,
        }
    }

    pub(crate) fn size(self, bytes: usize) -> String {
        match bytes {
            ..1000 => self.bytes(bytes),
            _ => format!("{}.{} KB", bytes / 1000, bytes % 1000 / 100),
        }
    }
}
