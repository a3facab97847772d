/** @type {Record<string, any>} */
const ARRAYS = {
  uint8: Uint8Array,
  int8: Int8Array,
  int16: Int16Array,
  uint16: Uint16Array,
  int32: Int32Array,
  float32: Float32Array,
  float64: Float64Array,
};

/** The reverse of lessons/shared/packing.py. @param {Uint8Array} bytes */
export function unpack(bytes) {
  const end = 4 + new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true);
  // A copy, because typed views must be aligned and Streamlit's bytes are not.
  const { buffer } = new Uint8Array(bytes.subarray(end));
  return withArrays(JSON.parse(new TextDecoder().decode(bytes.subarray(4, end))), buffer);
}

/**
 * Several times quicker than giving `JSON.parse` a reviver.
 * @param {any} value @param {ArrayBuffer} buffer @returns {any}
 */
function withArrays(value, buffer) {
  if (value === null || typeof value !== "object") return value;
  if (value.$array) {
    /** @type {number[]} */
    const shape = value.shape;
    const length = shape.reduce((a, b) => a * b, 1);
    return Object.assign(new ARRAYS[value.$array](buffer, value.at, length), { shape });
  }
  for (const key of Object.keys(value)) value[key] = withArrays(value[key], buffer);
  return value;
}
