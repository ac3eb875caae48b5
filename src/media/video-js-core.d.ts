// The build without the streaming engine, which local files never need. It ships no types of its own.
declare module "video.js/core.es.js" {
  export { default } from "video.js";
}
