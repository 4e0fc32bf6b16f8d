// Only in the page of scripts/dev, which sends a word after each build.
const warning = document.createElement("div");
warning.role = "alert";
warning.textContent = "The build failed, so this page is out of date. The terminal has the error.";
warning.style.cssText = "position: fixed; inset: auto 0 0; z-index: 1000; padding: 1em; color: #fff; background: #b00";

new EventSource("builds").addEventListener("message", ({ data }) => {
  if (data === "failed") return document.body.append(warning);
  warning.remove();
  const sheet = document.querySelector<HTMLLinkElement>("link[rel=stylesheet]");
  if (data === "style" && sheet) sheet.href = `assets/style.css?${Date.now()}`;
  else location.reload();
});

export {};
