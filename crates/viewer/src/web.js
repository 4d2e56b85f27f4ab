// The viewer's canvas, and the messages that take its place.

let canvas;
let context;
let fillsPage = false;

// The page's canvas with the id "pleach", or else a new one that fills the page.
export function viewer_canvas() {
  if (canvas) return canvas;
  canvas = document.getElementById("pleach");
  if (!canvas) {
    fillsPage = true;
    canvas = document.body.appendChild(document.createElement("canvas"));
    canvas.id = "pleach";
    canvas.style.cssText = "position: fixed; inset: 0; width: 100%; height: 100%; outline: none";
  }
  // Fingers move the camera, and not the page.
  canvas.style.touchAction = "none";
  canvas.tabIndex = 0;
  // A page within another must not take the keys until it is clicked.
  if (fillsPage && window.top === window) queueMicrotask(() => canvas.focus());
  // Only then will the browser give a lost context back.
  canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
  canvas.addEventListener("keydown", leaveToBrowser, { capture: true });
  return canvas;
}

// The window library would take every key.
function leaveToBrowser(event) {
  const isShortcut = (event.ctrlKey || event.metaKey) && "rv+-=0".includes(event.key.toLowerCase());
  if (isShortcut || ["F5", "F11", "F12"].includes(event.key)) event.stopImmediatePropagation();
}

export function webgl2_of(element) {
  const options = { alpha: false, depth: false, antialias: false, powerPreference: "high-performance" };
  const made = element.getContext("webgl2", options);
  if (element === canvas) context = made;
  return made;
}

export const is_context_lost = () => context?.isContextLost() ?? false;

export function on_context_change(callback) {
  for (const name of ["webglcontextlost", "webglcontextrestored"]) viewer_canvas().addEventListener(name, callback);
}

export function set_title(title) {
  canvas.ariaLabel = title;
  if (fillsPage) document.title = title;
}

// The first message is the cause, and any others follow from it.
export function show_message(text) {
  if (document.getElementById("pleach-message")) return;
  const message = document.createElement("p");
  message.id = "pleach-message";
  message.role = "alert";
  message.textContent = text;
  message.style.cssText = "margin: 0; padding: 2em; font: 16px/1.5 sans-serif; white-space: pre-wrap; color: #eee; background: #2a303c";
  if (canvas) canvas.replaceWith(message);
  else document.body.append(message);
}
