const status = document.getElementById("status");
status.textContent = "Starting…";

function take(block) {
  block.remove();
  return fetch(`data:application/octet-stream;base64,${block.textContent}`);
}

const bytesOf = async (response) => new Uint8Array(await response.arrayBuffer());
const gunzip = ({ body }) => bytesOf(new Response(body.pipeThrough(new DecompressionStream("gzip"))));

async function unpackProgram() {
  const { default: load, unpack } = await import("unpacker");
  await load({ module_or_path: await gunzip(await take(document.getElementById("unpacker"))) });
  return unpack(await bytesOf(await take(document.getElementById("program"))));
}

// The program has said why, unless it ran out of memory or never started.
function stop(error) {
  if (document.getElementById("pleach-message")) return;
  Object.assign(status, { id: "pleach-message", role: "alert", textContent: `The program has stopped: ${error}` });
  document.body.replaceChildren(status);
}

addEventListener("error", (event) => stop(event.message));
try {
  globalThis.pleachFiles = new Map();
  for (const block of document.querySelectorAll("script[data-file]")) {
    pleachFiles.set(block.dataset.file, await gunzip(await take(block)));
  }
  const { default: load } = await import("program");
  const program = await load({ module_or_path: await unpackProgram() });
  status.remove();
  program.pleach_main();
} catch (error) {
  // That is how winit leaves `main` while its stack lives on.
  if (!error.message?.startsWith("Using exceptions for control flow")) stop(error);
}
