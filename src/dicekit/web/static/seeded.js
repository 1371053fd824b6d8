// Which card a seed deals, as "Seeded dice" in the manual has it. Browsers have no BLAKE2b (RFC 7693) of their own.
import { hex } from "./page.js";

const IV = [0x6a09e667f3bcc908n, 0xbb67ae8584caa73bn, 0x3c6ef372fe94f82bn, 0xa54ff53a5f1d36f1n,
  0x510e527fade682d1n, 0x9b05688c2b3e6c1fn, 0x1f83d9abfb41bd6bn, 0x5be0cd19137e2179n];
const SIGMA = ["0123456789abcdef", "ea489fd61c02b753", "b8c052fdae367194", "7931dcbe265a40f8", "905724afe1bc683d",
  "2c6a0b834d75fe19", "c51fed4a0763928b", "db7ec13950f4862a", "6fe9b308c2d714a5", "a2847615fb9e3cd0"];
const COLUMNS_AND_DIAGONALS = ["048c", "159d", "26ae", "37bf", "05af", "16bc", "278d", "349e"];
const CARD_BLOCKS = 2n ** 62n;
const digits = (text) => [...text].map((digit) => parseInt(digit, 16));
const rotated = (word, bits) => (word >> bits) | (word << (64n - bits));
const utf8 = (text) => new TextEncoder().encode(text);

// The hash of at most one block, 16 words of 64 bits.
function blake2b(words) {
  const start = IV.with(0, IV[0] ^ 0x01010040n);
  const v = BigUint64Array.from([...start, ...IV]);
  v[12] ^= BigInt(8 * words.length);
  v[14] = ~v[14];
  for (let round = 0; round < 12; round++) {
    const message = digits(SIGMA[round % 10]).map((index) => words[index] ?? 0n);
    for (const [a, b, c, d] of COLUMNS_AND_DIAGONALS.map(digits)) {
      for (const [first, second] of [[32n, 24n], [16n, 63n]]) {
        v[a] += v[b] + message.shift();
        v[d] = rotated(v[d] ^ v[a], first);
        v[c] += v[d];
        v[b] = rotated(v[b] ^ v[c], second);
      }
    }
  }
  return start.map((word, index) => word ^ v[index] ^ v[index + 8]);
}

export async function fairSeed(secret, contributions) {
  const withLength = (bytes) => [...[24, 16, 8, 0].map((shift) => (bytes.length >> shift) & 255), ...bytes];
  const message = Uint8Array.from([secret, ...contributions].map(utf8).flatMap(withLength));
  const key = await crypto.subtle.importKey("raw", utf8("dicekit fair seed 1"), { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  return Array.from(new Uint8Array(await crypto.subtle.sign("HMAC", key, message)), hex).join("");
}

// The place, in a pile of this size, of a game's card with this number. `seed` is a fair one: 64 hex digits.
export function cardPlace(seed, number, size) {
  const bytes = new DataView(utf8(seed).buffer);
  const key = blake2b(Array.from({ length: 8 }, (_, index) => bytes.getBigUint64(8 * index, true)));
  for (let block = CARD_BLOCKS; ; block += 4n) {
    const word = Number(blake2b([...key, 0n, BigInt(number), 0n, block])[0] & 0xffffn);
    if (word < 65536 - (65536 % size)) return word % size;
  }
}
