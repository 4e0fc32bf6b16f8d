//! An SVG as a PNG, drawn by the browser.

use base64::prelude::{BASE64_STANDARD, Engine};
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, HtmlImageElement};

/// Safari draws no larger canvas.
const MOST_PIXELS: f64 = 16_777_216.0;

/// At twice its size, to stay sharp on a projector. `None` if the browser refuses.
pub async fn png(svg: &str) -> Option<Vec<u8>> {
    let image = HtmlImageElement::new().ok()?;
    // The Content-Security-Policy allows `data:` images, and no `blob:` ones.
    image.set_src(&format!("data:image/svg+xml;base64,{}", BASE64_STANDARD.encode(svg)));
    JsFuture::from(image.decode()).await.ok()?;
    let (width, height) = (f64::from(image.natural_width()), f64::from(image.natural_height()));
    let scale = (MOST_PIXELS / (width * height)).sqrt().min(2.0);
    let canvas: HtmlCanvasElement = document().create_element("canvas").ok()?.unchecked_into();
    canvas.set_width((width * scale) as u32);
    canvas.set_height((height * scale) as u32);
    let context: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.unchecked_into();
    context.draw_image_with_html_image_element_and_dw_and_dh(&image, 0.0, 0.0, width * scale, height * scale).ok()?;
    BASE64_STANDARD.decode(canvas.to_data_url().ok()?.strip_prefix("data:image/png;base64,")?).ok()
}
