import { SaxesParser } from 'saxes';
import { show } from '../../input/check.js';
import { checkDepth } from './limits.js';

/** An element. Its name and those of its attributes are in lower case, with no namespace prefix. */
export interface XmlElement {
  name: string;
  /** The namespace prefix with its colon, or `''`. */
  prefix: string;
  parent: XmlElement | undefined;
  attributes: Record<string, string | undefined>;
  /** The text directly inside it, trimmed. */
  text: string;
  /** Where its start tag ends, counted from 1. */
  line: number;
}

const localName = (name: string): string => name.slice(name.indexOf(':') + 1).toLowerCase();

/** Tells GPX from KML by the first element, and refuses any other XML. */
export function xmlFormatOf(text: string): 'gpx' | 'kml' {
  const root = /<(?:[\w.-]+:)?([\w.-]+)[\s/>]/.exec(text.slice(0, 1e5).replace(/<!--.*?(?:-->|$)/gs, ''))?.[1];
  if (!root) throw new TypeError('the file is XML that ends before its first element; export or download it again');
  if (/^gpx$/i.test(root)) return 'gpx';
  if (/^(?:kml|document|folder|placemark)$/i.test(root)) return 'kml';
  const advice = /^html$/i.test(root)
    ? 'it is a web page, so download the file itself'
    : 'export the route as GPX or KML';
  throw new TypeError(`the file is XML, but its first element is ${show(root)} and not gpx or kml; ${advice}`);
}

/**
 * Visits each element as it closes, so children come before their parent and no tree is kept. Entities that the file
 * declares are never expanded: using one is an error.
 */
export function forEachElement(text: string, visit: (element: XmlElement) => void): void {
  const parser = new SaxesParser();
  // XML forbids blank lines above its declaration, but pasting adds them.
  const body = text.trimStart();
  const linesAbove = text.slice(0, text.length - body.length).split('\n').length - 1;
  let open: XmlElement | undefined;
  let depth = 0;
  let ended = false;
  const addText = (piece: string): void => {
    if (open && (open.text || piece.trim())) open.text += piece;
  };
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('opentag', (tag) => {
    checkDepth(++depth);
    const attributes: XmlElement['attributes'] = {};
    for (const name in tag.attributes) attributes[localName(name)] = tag.attributes[name];
    const prefix = tag.name.slice(0, tag.name.indexOf(':') + 1);
    open = { name: localName(tag.name), prefix, parent: open, attributes, text: '', line: linesAbove + parser.line };
  });
  parser.on('closetag', () => {
    const element = open as XmlElement;
    element.text = element.text.trim();
    open = element.parent;
    depth--;
    visit(element);
  });
  parser.on('error', ({ message }) => {
    const inside = open ? ` inside <${open.name}>` : '';
    let problem = `the XML is damaged${inside} (${message.replace(/^[\d:]+ |\.$/g, '')})`;
    if (ended) problem = `the text ends${inside || ' early'}, so it was cut off`;
    else if (message.includes('entity'))
      problem = 'an & starts an entity, and those are not expanded; write it as &amp;';
    const advice = problem.includes('&') ? '' : '; export or download it again';
    throw new TypeError(`line ${linesAbove + parser.line}: ${problem}${advice}`);
  });
  parser.write(body);
  ended = true;
  parser.close();
}
