// Statistics, and the tables that show them.

/** @param {number[]} values */
export function sum(values) {
  return values.reduce((total, value) => total + value, 0);
}

/** @param {number[]} values */
export function geometricMean(values) {
  return Math.exp(sum(values.map(Math.log)) / values.length);
}

/**
 * @param {number[]} values
 * @param {number} share 0.5 for the median, 1 for the largest
 */
export function quantile(values, share) {
  return [...values].sort((a, b) => a - b)[Math.ceil(share * values.length) - 1];
}

/**
 * @param {string} target
 * @param {boolean} met
 */
export function verdict(target, met) {
  return `Target: ${target}. ${met ? 'Met' : '**Missed**'}.`;
}

/**
 * @param {string} title
 * @param {string[]} columns the first holds labels, and the rest figures
 * @param {string[][]} rows
 * @param {string[]} notes
 */
export function table(title, columns, rows, ...notes) {
  const rule = columns.map((_, index) => (index ? '--:' : '---'));
  const lines = [columns, rule, ...rows].map((cells) => `| ${cells.join(' | ')} |`);
  return [`### ${title}`, lines.join('\n'), ...notes].join('\n\n');
}
