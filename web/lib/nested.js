// Fields of nested objects, by names such as "trailer/length".

/**
 * @param {any} object
 * @param {string} name
 */
export function fieldOf(object, name) {
  return name.split('/').reduce((inner, key) => inner?.[key], object);
}

/**
 * A copy with one field set or, for `undefined`, left out.
 * @param {Record<string, any> | undefined} object
 * @param {string} name
 * @param {unknown} value
 * @returns {Record<string, any>}
 */
export function withField(object, name, value) {
  const [key, ...rest] = name.split('/');
  const copy = { ...object, [key]: rest.length > 0 ? withField(object?.[key], rest.join('/'), value) : value };
  if (copy[key] === undefined) delete copy[key];
  return copy;
}
