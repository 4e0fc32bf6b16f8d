//! What is on screen. Each view puts its own questions to the engine, and draws the answers.

pub mod changes;
pub mod comparison;
pub mod editor;
pub mod header;
pub mod learn;
pub mod library;
pub mod plugins;
pub mod routing;
pub mod set_up;
pub mod settings;
pub mod sharing;
pub mod skill;
pub mod timeline;
