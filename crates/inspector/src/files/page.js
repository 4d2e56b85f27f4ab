// Files and text that arrive in the page. They wait here until the inspector's next step.

const dropped = [];
const chosen = [];
const pasted = [];
let wake;
let isUnsaved = false;

// The files join those of pleach-file's page.js.
async function receive(list, files) {
  const contents = await Promise.all(files.map((file) => file.arrayBuffer().catch(() => null)));
  files.forEach((file, index) => {
    // A folder cannot be read, and is then reported as missing.
    if (contents[index]) (globalThis.pleachFiles ??= new Map()).set(file.name, new Uint8Array(contents[index]));
    list.push(file.name);
  });
  wake();
}

function paste(text) {
  pasted.push(text);
  wake();
}

export function listen(callback) {
  wake = callback;
  const canvas = document.getElementById("pleach");
  canvas.addEventListener("dragover", (event) => event.preventDefault());
  canvas.addEventListener("drop", (event) => {
    event.preventDefault();
    receive(dropped, [...event.dataTransfer.files]);
  });
  document.addEventListener("paste", (event) => {
    if (document.activeElement === canvas) paste(event.clipboardData.getData("text/plain"));
  });
  window.addEventListener("beforeunload", (event) => isUnsaved && event.preventDefault());
}

export function choose_files() {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  input.addEventListener("change", () => receive(chosen, [...input.files]));
  input.click();
}

export const take_dropped = () => dropped.splice(0);
export const take_chosen = () => chosen.splice(0);
export const take_pasted = () => pasted.shift();
export const set_unsaved = (value) => (isUnsaved = value);

// The browser itself tells the user when it refuses the clipboard.
export const copy_text = (text) => navigator.clipboard?.writeText(text).catch(() => {});
export const ask_for_clipboard = () => navigator.clipboard?.readText().then(paste, () => {});
