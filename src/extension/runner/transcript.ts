import { Transcript } from '../../core/api';

/** Measuring wide characters takes a while to set up, so this file is loaded only for a terminal. */
export const transcriptFor = (width?: number): Transcript => new Transcript({ color: true, width });
