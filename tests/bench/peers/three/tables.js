// Reads the scene file that the harness writes: named tables of floats.

import { readFileSync } from 'node:fs';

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

export function readTables(path) {
  const file = readFileSync(path);
  const tables = {};
  for (let at = 0; at < file.length; ) {
    const start = file.indexOf('\n', at) + 1;
    const [name, rows, columns] = file.toString('utf8', at, start).split(' ');
    const values = new Float32Array(rows * columns);
    at = start + file.copy(new Uint8Array(values.buffer), 0, start);
    tables[name] = new Table(Number(rows), Number(columns), values);
  }
  return tables;
}
