/** The build that needs none of Node's modules. */
declare module "pngjs/browser.js" {
  import * as pngjs from "pngjs";
  export default pngjs;
}
