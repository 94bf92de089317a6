import highlighter from 'highlight.js/lib/core';
import typescript from 'highlight.js/lib/languages/typescript';
import xml from 'highlight.js/lib/languages/xml';
import 'highlight.js/styles/github-dark.css';

highlighter.registerLanguage('typescript', typescript);
// For the tags in JSX.
highlighter.registerLanguage('xml', xml);

/** TypeScript as coloured HTML, with its text escaped. */
export function highlight(source: string): string {
  return highlighter.highlight(source, { language: 'typescript' }).value;
}
