import { strFromU8, unzipSync } from 'fflate';
import { chardet } from 'jschardet';

/** Only workers have it. */
declare const FileReaderSync: new () => { readAsText(file: Blob, encoding?: string): string };

const MOST_BYTES = 200e6;

function checkSize(bytes: number): void {
  if (bytes > MOST_BYTES) throw new RangeError(`it is larger than the limit of ${MOST_BYTES / 1e6} MB. Split it`);
}

/** Short tables give too little to tell more encodings apart; a byte order mark says UTF-16. */
function textOf(bytes: Uint8Array<ArrayBuffer>): string {
  const { encoding } = chardet.detect(bytes, { includeEncodings: ['utf-8', 'cp1252'], maxBytes: MOST_BYTES });
  return new FileReaderSync().readAsText(new Blob([bytes]), encoding ?? undefined);
}

/** The document of a KMZ is its first KML file, but that may only link to the one with the routes. */
function kmlIn(archive: Uint8Array): string {
  let size = 0;
  let files: Record<string, Uint8Array<ArrayBuffer>> = {};
  try {
    files = unzipSync(archive, {
      filter({ name, originalSize }) {
        if (!/\.kml$/i.test(name) || name.startsWith('__MACOSX/')) return false;
        size += originalSize;
        return size <= MOST_BYTES;
      },
    });
  } catch (error) {
    throw new Error(`it is a damaged or cut-off archive. Export or download it again. (${(error as Error).message})`);
  }
  checkSize(size);
  const texts = Object.values(files).map(textOf);
  if (!texts.length) throw new Error('it is a zip archive with no KML in it. Unzip it, or save a spreadsheet as CSV');
  return texts.find((text) => /<(\w+:)?(LineString|LinearRing|Track)\b/.test(text)) ?? texts[0];
}

/** A file's text, or for a KMZ that of its document. It runs only in a worker. */
export async function decode(file: File): Promise<string> {
  checkSize(file.size);
  const bytes = new Uint8Array(await file.arrayBuffer());
  return strFromU8(bytes.subarray(0, 4)) === 'PK\x03\x04' ? kmlIn(bytes) : textOf(bytes);
}
