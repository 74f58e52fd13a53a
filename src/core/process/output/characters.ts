/** For UTF-8 that was cut at its end. */
export function withoutLastCharacter(bytes: Buffer): Buffer {
  let end = bytes.length - 1;
  while (end > bytes.length - 4 && continues(bytes[end])) end--;
  return bytes.subarray(0, Math.max(0, end));
}

/** For UTF-8 that was cut at its start. */
export function fromFirstCharacter(bytes: Buffer): Buffer {
  let start = 0;
  while (start < 3 && continues(bytes[start])) start++;
  return bytes.subarray(start);
}

function continues(byte = 0): boolean {
  return (byte & 0xc0) === 0x80;
}
