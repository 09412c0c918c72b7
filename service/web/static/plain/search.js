/** Searches the labels of the legal actions. */

/**
 * For each label, whether it has every word of the query. If some have them in the order typed, only those match, so
 * that "2 5" finds "count 2; face 5" and not "count 5; face 2".
 * @param {string[]} labels
 * @param {string} query
 */
export function search(labels, query) {
  const [texts, typed] = [labels.map(wordsOf), wordsOf(query)];
  const inOrder = texts.map((words) => hasInOrder(words, typed));
  if (inOrder.includes(true)) return inOrder;
  return texts.map((words) => typed.every((prefix) => words.some((word) => begins(word, prefix))));
}

/**
 * The words of a text, without letter case or accents.
 * @param {string} text
 */
function wordsOf(text) {
  const folded = text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return folded.split(/[\s,;:_()]+/).filter(Boolean);
}

/**
 * @param {string[]} words
 * @param {string[]} typed
 */
function hasInOrder(words, typed) {
  let found = 0;
  for (const word of words) if (found < typed.length && begins(word, typed[found])) found++;
  return found === typed.length;
}

/**
 * Whether a word starts with a prefix. A number must be whole, so "1" does not find "12".
 * @param {string} word
 * @param {string} prefix
 */
function begins(word, prefix) {
  return word.startsWith(prefix) && !(/\d$/.test(prefix) && /\d/.test(word.charAt(prefix.length)));
}
