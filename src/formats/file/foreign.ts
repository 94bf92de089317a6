/** Files that people try and that are not read, by how they start: what each is, and what to do with it. */
const FOREIGN_STARTS: [RegExp, string][] = [
  [/^PK[^ -~\s]/, 'a zip archive: unzip a KMZ and open the KML in it, or save a spreadsheet as CSV'],
  [/^[^ -~\s][^ -~][\b]/, 'a gzip archive: unpack it first'],
  [/^glTF[^ -~\s]/, 'a glTF model: load it with GLTFLoader, and read its animation with waypointsFromClip'],
  [/^.{6,8}\.FIT.*\0/s, 'a FIT recording: export it as GPX'],
  [/^%PDF-/, 'a PDF document, and not a route'],
  [
    /^(?:[ÿ\uFFFD][Ø\uFFFD][ÿ\uFFFD].*\0|.PNG\r\n|GIF8[79]a|RIFF.{1,4}WEBP|\0.{1,3}ftyp|II\*\0|MM\0\*)/s,
    'a picture or a video, and not a route',
  ],
  [/^ply\s+format /, 'a PLY model or splat: open the cameras.json or transforms.json that lies beside it'],
  [/^\s*A\w{3}.*[\r\n]H[FO]DTE/s, 'an IGC flight log: convert it to GPX'],
  [/^\s*\$G[A-Z]{4},/, 'an NMEA log: convert it to GPX'],
  [/^\s*\d+\s+[\d:,.]+ --> \d/, "a subtitle file (SRT): if it is a drone's flight log, convert it to GPX"],
];

/** What a text is and what to do with it, if it is of a kind that is not read. */
export function foreignText(text: string): string | undefined {
  const start = text.slice(0, 500);
  return FOREIGN_STARTS.find(([pattern]) => pattern.test(start))?.[1];
}

/** Whether a value is a list whose first entry has all these keys. */
export const startsWithRecord = (list: unknown, ...keys: string[]): boolean =>
  Array.isArray(list) && keys.every((key) => key in Object(list[0]));

/** What a JSON file is and what to do with it, if it would pass for a list of points but has other axes or units. */
export function foreignJson(json: Record<string, unknown>): string | undefined {
  if (startsWithRecord(json.path, 'R', 'T'))
    return "an instant-ngp camera path, whose units are not the scene's: open the capture's transforms.json";
  if (startsWithRecord(json.cameraFrames, 'position') || ('modelVersion' in json && 'scenes' in json))
    return 'a Google Earth Studio export, which is measured from the centre of the Earth and is not read';
  if (startsWithRecord(json, 'id', 'version') && Object(json[0]).id === 'document')
    return 'CZML, which is not read: export the route as GPX, KML or GeoJSON';
  return json.type === 'Topology' ? 'TopoJSON: convert it to GeoJSON' : undefined;
}
