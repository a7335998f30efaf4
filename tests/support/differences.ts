// Compares texts that vary from run to run.

/** Each stretch of `base`, from `start` up to `end`, that `other` replaces with `words`. */
function changes(base, other) {
  const common = Array.from({ length: base.length + 1 }, () => new Uint16Array(other.length + 1));
  for (let i = base.length - 1; i >= 0; i--) {
    for (let j = other.length - 1; j >= 0; j--) {
      common[i][j] =
        base[i] === other[j] ? common[i + 1][j + 1] + 1 : Math.max(common[i + 1][j], common[i][j + 1]);
    }
  }
  const found = [];
  for (let i = 0, j = 0; i < base.length || j < other.length; i++, j++) {
    const [start, from] = [i, j];
    while (base[i] !== other[j]) {
      if (j === other.length || (i < base.length && common[i + 1][j] >= common[i][j + 1])) i++;
      else j++;
    }
    if (i > start || j > from) found.push({ start, end: i, words: other.slice(from, j) });
  }
  return found;
}

/** Where `words` differs from the first of `runs`, in places where the runs all say the same. */
export function unexplainedChanges([base, ...runs], words) {
  const varying = runs.flatMap((run) => changes(base, run));
  const isExplained = ({ start, end }) =>
    start === end
      ? varying.some((place) => place.start <= start && start <= place.end)
      : base
          .slice(start, end)
          .every((_, offset) =>
            varying.some((place) => place.start <= start + offset && start + offset < place.end),
          );
  const quoted = (words) => JSON.stringify(words.join(" ").slice(0, 80));
  return changes(base, words)
    .filter((change) => !isExplained(change))
    .map(({ start, end, words }) => `${quoted(base.slice(start, end))} became ${quoted(words)}`);
}
