//! The YAML libraries that our one parser stands in for.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    /// YAML 1.2, forgiving whatever leaves the meaning plain.
    Author,
    ClaudeCode,
    /// npm's `yaml` 2, in pi.
    NpmYaml,
    /// `js-yaml` 3, in OpenCode.
    JsYaml3,
    /// `js-yaml` 4, in Gemini CLI.
    JsYaml4,
    /// `strictyaml`, in the reference library.
    Strict,
}

impl Dialect {
    pub(super) fn is_js_yaml(self) -> bool {
        matches!(self, Self::JsYaml3 | Self::JsYaml4)
    }
}
