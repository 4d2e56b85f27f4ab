const status = document.getElementById("status");
status.textContent = "Starting…";

async function unpack(block) {
  const packed = await fetch(`data:application/gzip;base64,${block.textContent}`);
  block.remove();
  return new Response(packed.body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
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
    pleachFiles.set(block.dataset.file, new Uint8Array(await unpack(block)));
  }
  const { default: load } = await import("glue");
  const program = await load({ module_or_path: await unpack(document.getElementById("program")) });
  status.remove();
  program.pleach_main();
} catch (error) {
  // That is how winit leaves `main` while its stack lives on.
  if (!error.message?.startsWith("Using exceptions for control flow")) stop(error);
}
