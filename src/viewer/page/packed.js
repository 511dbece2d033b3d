// Reads the lists of numbers that packed.rs writes.

const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const DIGIT_VALUES = Uint8Array.from({ length: 128 }, (_, code) => DIGITS.indexOf(String.fromCharCode(code)));
// Scores and logarithms come multiplied by this.
const FIXED_POINT_SCALE = 10000;

// It multiplies where packed.rs shifts, because a shift would cut a number to 32 bits.
function unpack(text, List = Int32Array) {
  const numbers = new List(text.length);
  let [length, previous, bits, weight] = [0, 0, 0, 1];
  for (let place = 0; place < text.length; place++) {
    const digit = DIGIT_VALUES[text.charCodeAt(place)];
    bits += (digit & 31) * weight;
    if (digit >= 32) {
      weight *= 32;
      continue;
    }
    previous += bits & 1 ? (1 - bits) / 2 : bits / 2;
    numbers[length++] = previous;
    bits = 0;
    weight = 1;
  }
  return numbers.subarray(0, length);
}

function unpackRuns(runs, count) {
  const [values, lengths, numbers] = [unpack(runs.values), unpack(runs.lengths), new Uint8Array(count)];
  let place = 0;
  for (let run = 0; run < values.length; run++) {
    for (const end = place + lengths[run]; place < end; place++) numbers[place] = values[run];
  }
  return numbers;
}
