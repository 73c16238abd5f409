/**
 * Makes the one jar a module, so that {@code jlink} can put it into the app image's runtime. Java 17 ties an archive of
 * classes to the full path of each jar, but the runtime's own classes stay shared wherever the image is unpacked.
 */
open module org.splitswap {
    requires java.desktop;
    requires java.logging;
    requires java.naming;
    requires java.sql;
    requires jdk.jfr;
    requires jdk.unsupported;

    // Without an export, Java would not find the module when the build and the benchmark name only a class.
    exports org.splitswap.api;

    uses org.apache.commons.logging.LogFactory;
    uses org.controlsfx.glyphfont.GlyphFont;
    uses org.kordamp.ikonli.IkonHandler;

    provides org.kordamp.ikonli.IkonHandler with
            org.kordamp.ikonli.IkonliIkonResolver,
            org.kordamp.ikonli.feather.FeatherIkonHandler;
}
