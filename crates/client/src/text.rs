//! The card's words, in English and Chinese. `{}` marks a value.

macro_rules! words {
    ($($name:ident: $en:literal, $zh:literal;)*) => {
        pub struct Text { $(pub $name: &'static str,)* }
        pub static EN: Text = Text { $($name: $en,)* };
        pub static ZH: Text = Text { $($name: $zh,)* };
    };
}

words! {
    lang: "en", "zh";
    untitled: "Widget", "小组件";
    drawing: "Drawing…", "正在绘制…";
    writing_script: "Writing script… {}", "正在编写脚本… {}";
    writing_style: "Writing styles… {}", "正在编写样式… {}";
    cut: "Cut short", "已中断";
    failed: "Failed", "失败";
    replaced: "Replaced", "已替换";

    zoom_in: "Zoom in", "放大";
    zoom_out: "Zoom out", "缩小";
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
    stop: "Stop", "停止";
    send: "Send", "发送";
    save: "Save", "保存";
    fix: "Fix this", "修复此问题";
    dismiss: "Dismiss", "关闭";

    cut_notice: "This widget was cut short. What arrived is shown, and no script runs.", "此小组件的输出被中断。这里是已收到的内容，脚本不会运行。";
    cut_early: "This widget was cut short before anything was drawn.", "此小组件在绘制前就被中断了。";
    rejected: "The call failed, so no script runs.", "调用失败，脚本不会运行。";
    too_large: "{} is {} bytes; the limit is {} bytes{}.", "{}为 {} 字节，上限是 {} 字节{}。";
    the_source: "The source", "源码";
    the_title: "The title", "标题";
    the_arguments: "The argument text", "参数文本";
    the_follow_up: "The follow-up", "追问";
    missing: "The widget is empty: “{}” is missing or blank.", "小组件为空：“{}”缺失或为空白。";
    not_text: "“{}” must be a string.", "“{}”必须是字符串。";
    too_deep: "The arguments nest {} levels deep; the limit is {}.", "参数嵌套达到 {} 层，上限是 {} 层。";
    malformed: "The arguments are not a valid JSON object at character {}.", "参数不是有效的 JSON 对象（第 {} 个字符）。";
    unescaped_quote: "The arguments are not valid JSON: an unescaped quote before character {}.", "参数不是有效的 JSON：第 {} 个字符之前有未转义的引号。";
    policy: "This page’s Content Security Policy blocks the widget: it lacks {}. Set frame-url to run widgets under a strict policy.", "此页面的内容安全策略（CSP）阻止了小组件：缺少 {}。请设置 frame-url，以便在严格策略下运行。";
    frame_url_failed: "The frame page {} did not start. Check that it exists, that frame-src allows it, and that its own policy has script-src 'unsafe-inline'.", "框架页面 {} 未能启动。请确认它存在、frame-src 允许加载，且其自身策略包含 script-src 'unsafe-inline'。";

    scripts_off: "Scripts are turned off here, so this widget is a still picture.", "此处已禁用脚本，小组件仅静态显示。";
    scripts_ask: "This widget has scripts, which run only when you ask.", "此小组件包含脚本，经你同意后才会运行。";
    not_responding: "This widget is not responding.", "此小组件没有响应。";
    stopped: "This widget stopped responding, so its scripts are off.", "此小组件曾失去响应，脚本已停止。";
    navigated: "This widget tried to leave its frame, so its scripts are off.", "此小组件试图跳转页面，脚本已停止。";
    library_failed: "A library could not be loaded: {}", "无法加载库：{}";
    crashed: "This widget’s script failed.", "此小组件的脚本出错。";
    empty: "This widget is empty: it drew nothing.", "此小组件为空，没有绘制任何内容。";
    blocked: "Blocked, because widgets load nothing from outside:", "已拦截（小组件不能加载外部资源）：";

    alert: "The widget says:", "小组件提示：";
    confirm: "The widget asked this, and was told yes:", "小组件询问（已自动确认）：";
    prompt: "The widget asked this, and was given its default:", "小组件询问（已使用默认值）：";
    link: "The widget links to {}:", "小组件的链接指向 {}：";
    link_refused: "Only http and https links can be opened.", "只能打开 http 和 https 链接。";
    file: "The widget offers a file ({}):", "小组件提供了一个文件（{}）：";
    copied: "Source copied.", "已复制源码。";
    no_picture: "The widget could not be turned into a picture.", "无法将小组件转换为图片。";
    task_failed: "That did not work: {}", "操作失败：{}";

    offer: "The widget wants to send:", "小组件想要发送：";
    awaiting_send: "The user has been offered this text, and must press Send.", "已向用户显示此内容，需由用户点击“发送”。";
    sending: "Sending…", "正在发送…";
    sent: "Sent:", "已发送：";
    refused: "Not sent. {}", "未发送。{}";
    no_text: "The follow-up has no text.", "追问内容为空。";
    no_follow_ups: "Follow-ups are not available here.", "此处不支持追问。";
    not_stored: "The chat has not stored this widget’s result yet.", "对话尚未保存此小组件的结果。";
    fix_sent: "Asked the model to fix this widget.", "已请模型修复此小组件。";
    bytes: "{} bytes", "{} 字节";
}

impl Text {
    pub fn size(&self, bytes: usize) -> String {
        match bytes {
            ..1000 => inlay_core::fill(self.bytes, &[&bytes.to_string()]),
            _ => format!("{}.{} KB", bytes / 1000, bytes % 1000 / 100),
        }
    }
}

impl PartialEq for Text {
    fn eq(&self, other: &Self) -> bool {
        self.lang == other.lang
    }
}

impl Default for &'static Text {
    fn default() -> Self {
        &EN
    }
}
