// Reads an arm's path from the text that a program printed.

/**
 * The text is a plan's JSON, a printed list or array, or a table with one state on each line. Angles are in radians.
 * It throws if a state does not have one angle for each joint.
 * @param {string} text
 * @param {number} joints
 * @returns {number[][]}
 */
export function readArmPath(text, joints) {
  const body = /"path"\s*:\s*(\[[^"{}]*\])/.exec(text)?.[1] ?? text.replace(/np\.float\d+\(([^)]*)\)|array|#.*/g, '$1');
  // NumPy breaks a long state over several lines, so brackets come first.
  const rows = body.split(/[[(]/.test(body) ? /[\])]/ : /[\r\n]/).map((row) => row.split(/[\s,;[(]+/).filter(Boolean)).filter((words) => words.length > 0);
  const isHeader = rows[0]?.every((word) => Number.isNaN(Number(word)));
  const path = rows.slice(isHeader ? 1 : 0).map((words, index) => {
    const wrong = words.find((word) => !Number.isFinite(Number(word)));
    if (wrong) throw new Error(`State ${index + 1} of your path has “${wrong.slice(0, 20)}”, which is not a number.`);
    if (words.length !== joints) throw new Error(`State ${index + 1} of your path has ${words.length} numbers, but the arm has ${joints} joints.`);
    return words.map(Number);
  });
  if (path.length === 0) throw new Error(`Your path is empty. Give ${joints} angles in radians on each line.`);
  return path;
}
