import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['build/'] },
  js.configs.recommended,
  { rules: { eqeqeq: ['error', 'smart'], 'no-var': 'error', 'prefer-const': 'error' } },
  {
    files: ['web/**'],
    ignores: ['web/lib/actions.js'],
    rules: { 'no-restricted-properties': ['error', { object: 'location', property: 'assign', message: 'Use goTo, so that no action runs again while the next page loads.' }] },
  },
  // Browser tests hold functions that run in the page.
  { files: ['web/**', 'tests/browser/**'], languageOptions: { globals: globals.browser } },
  { files: ['tests/**'], languageOptions: { globals: globals.node } },
];
