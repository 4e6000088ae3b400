/** Where a time falls on the timeline, from 0 to 1, and how long the timeline is. */
export interface Timeline {
  at: (time: number) => number;
  length: number;
}

/** Time in which no step ran is cut out, or one night's wait for the user would flatten the rest. */
export function timelineOf(spans: [number, number][]): Timeline {
  const stretches: { start: number; end: number; offset: number }[] = [];
  let length = 0;
  for (const [start, end] of spans.toSorted(([a], [b]) => a - b)) {
    if (start > (stretches.at(-1)?.end ?? -Infinity)) {
      stretches.push({ start, end: start, offset: length });
    }
    const stretch = stretches.at(-1)!;
    length += Math.max(0, end - stretch.end);
    stretch.end = Math.max(stretch.end, end);
  }
  function at(time: number): number {
    const stretch = stretches.findLast(({ start }) => start <= time);
    if (!stretch || length === 0) return 0;
    return (stretch.offset + Math.min(time, stretch.end) - stretch.start) / length;
  }
  return { at, length };
}
