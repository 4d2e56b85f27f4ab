// Reads the scene file that the harness writes: named tables of floats.

class Table {
  constructor(rows, columns, values) {
    Object.assign(this, { rows, columns, values });
  }

  row(index) {
    return this.values.subarray(index * this.columns, (index + 1) * this.columns);
  }

  map(convert) {
    return Array.from({ length: this.rows }, (_, index) => convert(this.row(index)));
  }
}

export function parseTables(file) {
  const tables = {};
  for (let at = 0; at < file.length; ) {
    const start = file.indexOf('\n'.charCodeAt(0), at) + 1;
    const [name, rows, columns] = new TextDecoder().decode(file.subarray(at, start)).split(' ');
    const values = new Float32Array(rows * columns);
    at = start + values.byteLength;
    new Uint8Array(values.buffer).set(file.subarray(start, at));
    tables[name] = new Table(Number(rows), Number(columns), values);
  }
  return tables;
}
