package org.splitswap.show.export.paint;

import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.awt.image.DataBufferByte;
import java.awt.image.DataBufferInt;
import java.awt.image.IndexColorModel;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.metadata.IIOMetadataNode;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.splitswap.show.figure.draw.Colour;

/** Writes pages as an animation that loops. */
public final class Gif {
    /** Long enough to read a sentence. */
    private static final int PAGE_CENTISECONDS = 250;

    /** The last of the 256 colours is kept for a clear background. */
    private static final int CLEAR = 255;

    /** A pixel is wholly clear or not at all. One that is covered less than this, out of 255, is clear. */
    private static final int LEAST_COVER = 48;

    private static final String TREE = "javax_imageio_gif_image_1.0";

    private Gif() {}

    public static void write(Iterable<Page> pages, int widthPixels, OutputStream out) throws IOException {
        ImageWriter writer = ImageIO.getImageWritersByFormatName("gif").next();
        try (ImageOutputStream stream = new MemoryCacheImageOutputStream(out)) {
            writer.setOutput(stream);
            writer.prepareWriteSequence(null);
            boolean first = true;
            for (Page page : pages) {
                BufferedImage image = indexed(RasterPainter.paint(page, widthPixels), page);
                IIOMetadata metadata = writer.getDefaultImageMetadata(new ImageTypeSpecifier(image), null);
                metadata.mergeTree(TREE, timing(first, page.clear()));
                writer.writeToSequence(new IIOImage(image, null, metadata), null);
                first = false;
            }
            writer.endWriteSequence();
        } finally {
            writer.dispose();
        }
    }

    /** Keeps the commonest colours exactly, so that flat areas never flicker. Only soft edges get a near colour. */
    private static BufferedImage indexed(BufferedImage image, Page page) {
        int[] rgb = ((DataBufferInt) image.getRaster().getDataBuffer()).getData();
        if (page.clear()) {
            Arrays.setAll(
                    rgb,
                    i -> rgb[i] >>> 24 < LEAST_COVER
                            ? 0
                            : 0xff000000
                                    | page.background()
                                            .towards(new Colour(rgb[i] & 0xffffff), (rgb[i] >>> 24) / 255.0)
                                            .rgb());
        }
        Map<Integer, Integer> counts = new HashMap<>();
        for (int start = 0, end = 0; start < rgb.length; start = end) {
            while (end < rgb.length && rgb[end] == rgb[start]) {
                end++;
            }
            counts.merge(rgb[start], end - start, Integer::sum);
        }
        int[] kept = counts.keySet().stream()
                .sorted(Comparator.comparing(counts::get).reversed())
                .limit(CLEAR)
                .mapToInt(Integer::intValue)
                .toArray();
        int[] table = Arrays.copyOf(kept, 256);
        BufferedImage indexed = new BufferedImage(
                image.getWidth(),
                image.getHeight(),
                BufferedImage.TYPE_BYTE_INDEXED,
                new IndexColorModel(8, table.length, table, 0, false, page.clear() ? CLEAR : -1, DataBuffer.TYPE_BYTE));
        byte[] pixels = ((DataBufferByte) indexed.getRaster().getDataBuffer()).getData();
        Map<Integer, Integer> nearest = new HashMap<>(page.clear() ? Map.of(0, CLEAR) : Map.of());
        for (int i = 0; i < rgb.length; i++) {
            pixels[i] = i > 0 && rgb[i] == rgb[i - 1]
                    ? pixels[i - 1]
                    : nearest.computeIfAbsent(rgb[i], colour -> nearest(kept, colour))
                            .byteValue();
        }
        return indexed;
    }

    private static int nearest(int[] colours, int rgb) {
        return IntStream.range(0, colours.length)
                .boxed()
                .min(Comparator.comparingInt(index -> distance(colours[index], rgb)))
                .orElseThrow();
    }

    private static int distance(int one, int other) {
        int sum = 0;
        for (int shift = 0; shift < 24; shift += 8) {
            sum += Math.abs((one >> shift & 0xff) - (other >> shift & 0xff));
        }
        return sum;
    }

    private static IIOMetadataNode timing(boolean first, boolean clear) {
        IIOMetadataNode root = new IIOMetadataNode(TREE);
        child(
                root,
                "GraphicControlExtension",
                Map.of(
                        "disposalMethod",
                        clear ? "restoreToBackgroundColor" : "none",
                        "userInputFlag",
                        "FALSE",
                        "transparentColorFlag",
                        clear ? "TRUE" : "FALSE",
                        "transparentColorIndex",
                        "" + CLEAR,
                        "delayTime",
                        "" + PAGE_CENTISECONDS));
        if (first) {
            // The extension that every viewer reads as "repeat so many times", where 0 is for ever.
            child(
                            child(root, "ApplicationExtensions", Map.of()),
                            "ApplicationExtension",
                            Map.of("applicationID", "NETSCAPE", "authenticationCode", "2.0"))
                    .setUserObject(new byte[] {1, 0, 0});
        }
        return root;
    }

    private static IIOMetadataNode child(IIOMetadataNode parent, String name, Map<String, String> attributes) {
        IIOMetadataNode child = new IIOMetadataNode(name);
        attributes.forEach(child::setAttribute);
        parent.appendChild(child);
        return child;
    }
}
