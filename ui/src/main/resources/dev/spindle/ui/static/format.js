// Numbers as people read them.

const BYTE_UNITS = ["B", "KiB", "MiB", "GiB", "TiB", "PiB"];
const digits = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });

export function count(number) {
  return digits.format(number);
}

export function plural(number, noun) {
  return `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
}

export function bytes(size) {
  const unit = Math.min(BYTE_UNITS.length - 1, Math.floor(Math.log2(Math.max(1, size)) / 10));
  return `${short(size / 1024 ** unit)} ${BYTE_UNITS[unit]}`;
}

export function duration(millis) {
  if (millis < 1000) {
    return `${short(millis)} ms`;
  }
  if (millis < 120_000) {
    return `${short(millis / 1000)} s`;
  }
  return millis < 7_200_000 ? `${short(millis / 60_000)} min` : `${short(millis / 3_600_000)} h`;
}

/** Such as "1 min 30.5 s", for an axis, on which rounding would make neighbours alike. */
export function exactDuration(millis) {
  const parts = [[Math.floor(millis / 3_600_000), "h"], [Math.floor(millis / 60_000) % 60, "min"], [(millis % 60_000) / 1000, "s"]];
  return parts.filter(([amount]) => amount > 0).map((part) => part.join(" ")).join(" ") || "0";
}

export const time = d3.timeFormat("%Y-%m-%d %H:%M:%S");
export const timeOfDay = d3.timeFormat("%H:%M:%S");

export function shorten(text, length) {
  return text.length > length ? `${text.slice(0, length - 1)}…` : text;
}

function short(number) {
  return number >= 100 ? Math.round(number) : Number(number.toFixed(number < 1 ? 2 : 1));
}
