/** Ball 1's colour first; they repeat. */
export const BALL_COLORS = `#f8b862 #f6ad49 #f39800 #f08300 #ec6d51 #ee7948 #ed6d3d #ec6800 #ec6800
  #ee7800 #eb6238 #ea5506 #ea5506 #eb6101 #e49e61 #e45e32 #e17b34 #dd7a56 #db8449 #d66a35`.split(
  /\s+/,
);

/** From rest to `topSpeed`. They lighten all the way, so the order shows without hue. */
export const SPEED_COLORS = `#4660d8 #5c5fdc #755ddb #8f5ad4 #a857c8 #bf55b8 #d356a4 #e35c8f
  #ef677b #f77668 #fc8858 #fe9c4b #fdb143 #fbc745 #f7de55 #f4f37a`.split(/\s+/);
