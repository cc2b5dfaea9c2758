// Dates as people type them into a file.
const MONTHS =
  "january february march april may june july august september october november december".split(
    " ",
  );
const MAX_LENGTH = 100;
const TIME =
  /(?:t|,? +(?:at +)?)(\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)? ?([ap]m)? ?(?:z|utc|gmt)? ?(?:([+-])(\d\d):?(\d\d)?)?$/;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? /;

type Day = [year: number, month: number, day: number];

/**
 * When a date or time is over, in milliseconds since 1970: once for each way to read it, so twice
 * for 01/02/2024 and never for what is no date. A day ends at the person's own midnight. A time is
 * in UTC unless it says otherwise.
 */
export function parseEndTimes(written: string): number[] {
  if (written.length > MAX_LENGTH) return [];
  const text = written.toLowerCase().replace(WEEKDAY, "");
  const time = TIME.exec(text);
  const days = daysIn(text.slice(0, time?.index)).filter(exists);
  const ends = days.map(([year, month, day]) =>
    time
      ? Date.UTC(year, month - 1, day) + sinceMidnight(time)
      : new Date(year, month - 1, day + 1).getTime(),
  );
  return [...new Set(ends)].filter((end) => !Number.isNaN(end));
}

/** YYYY-MM-DD, where the person is. */
export const localDay = (at: number): string =>
  new Date(at - new Date(at).getTimezoneOffset() * 60_000).toISOString().slice(0, 10);

function daysIn(text: string): Day[] {
  const parts = text
    .replace(/^(\d{4})(\d\d)(\d\d)$/, "$1-$2-$3")
    .replace(/(?<=\d)(?:st|nd|rd|th)\b/, "")
    .split(/[\s,./年月日\p{Pd}]+/u)
    .filter(Boolean);
  const years = parts.filter((part) => /^\d{4}$/.test(part));
  if (parts.length !== 3 || years.length !== 1) return [];
  const year = Number(years[0]);
  const [one = "", other = ""] = parts.filter((part) => part !== years[0]);
  const asWritten: Day = [year, monthOf(one), Number(other)];
  return parts[0] === years[0] ? [asWritten] : [asWritten, [year, monthOf(other), Number(one)]];
}

const monthOf = (part: string): number =>
  /^[a-z]{3}/.test(part) ? MONTHS.findIndex((name) => name.startsWith(part)) + 1 : Number(part);

function exists([year, month, day]: Day): boolean {
  const date = new Date(Date.UTC(year, month - 1, day));
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
}

function sinceMidnight(time: RegExpExecArray): number {
  const [, hour, minute, second = "0", half, sign, zoneHours = "0", zoneMinutes = "0"] = time;
  if (Number(hour) > 24 || Number(minute) > 59 || Number(second) > 60) return Number.NaN;
  const hours = half ? (Number(hour) % 12) + (half === "pm" ? 12 : 0) : Number(hour);
  const zone = (sign === "-" ? -1 : 1) * (Number(zoneHours) * 60 + Number(zoneMinutes));
  return ((hours * 60 + Number(minute) - zone) * 60 + Number(second)) * 1000;
}
