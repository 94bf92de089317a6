/** An error for an ambiguous file. Its `option` property names the option that would settle it. */
export const needsOption = (option: string, message: string, Kind = TypeError): Error =>
  Object.assign(new Kind(message), { option });
