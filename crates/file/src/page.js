// The page's files are a map from names to bytes, which any of its scripts may add to.
const files = () => (globalThis.pleachFiles ??= new Map());

// Long enough for a user to say where a download goes.
const DOWNLOAD_MILLISECONDS = 600_000;

export const bytes_of = (name) => files().get(name);
export const file_names = () => [...files().keys()];

export function download(name, bytes) {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MILLISECONDS);
}
