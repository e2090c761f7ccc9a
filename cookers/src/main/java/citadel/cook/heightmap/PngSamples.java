package citadel.cook.heightmap;

import citadel.cook.io.LevelFiles;
import citadel.map.MapException;
import java.awt.image.BufferedImage;
import java.awt.image.IndexColorModel;
import java.awt.image.Raster;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import javax.imageio.IIOException;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;
import org.w3c.dom.Element;

/** Reads a grey picture, whether it was saved as grey, as RGB or with a palette. Clear pixels are holes. */
final class PngSamples {
    private static final long MAX_FILE_BYTES = 512L << 20;

    private PngSamples() {}

    static HeightSamples read(Path file) throws IOException, MapException {
        ImageReader reader = ImageIO.getImageReadersByFormatName("png").next();
        try (InputStream bytes = LevelFiles.open(file, MAX_FILE_BYTES);
                ImageInputStream in = new MemoryCacheImageInputStream(bytes)) {
            reader.setInput(in, true, true);
            HeightSamples.checkSize(reader.getWidth(0), reader.getHeight(0));
            HeightSamples field = toField(reader.read(0));
            openShallowClearGrey(field, reader.getImageMetadata(0));
            return field;
        } catch (IIOException e) {
            if (e.getCause() instanceof OutOfMemoryError error) {
                throw error;
            }
            throw new MapException("it is not a PNG image, or is damaged; save it again as a greyscale PNG", e);
        } finally {
            reader.dispose();
        }
    }

    /** Below 8 bits, ImageIO widens the samples but not the grey that is named as clear, and so never finds it. */
    private static void openShallowClearGrey(HeightSamples field, IIOMetadata metadata) {
        Element chunks = (Element) metadata.getAsTree(metadata.getNativeMetadataFormatName());
        Element header = (Element) chunks.getElementsByTagName("IHDR").item(0);
        int bits = Integer.parseInt(header.getAttribute("bitDepth"));
        if (bits < Byte.SIZE && chunks.getElementsByTagName("tRNS_Grayscale").item(0) instanceof Element clear) {
            field.makeHolesOf(Integer.parseInt(clear.getAttribute("gray")) * field.white / ((1 << bits) - 1));
        }
    }

    /** Takes samples from the raster, because getRGB would apply gamma to them and cut them to 8 bits. */
    private static HeightSamples toField(BufferedImage stored) throws MapException {
        BufferedImage image = stored.getColorModel() instanceof IndexColorModel palette
                ? palette.convertToIntDiscrete(stored.getRaster(), true)
                : stored;
        Raster raster = image.getRaster();
        int bands = raster.getNumBands();
        boolean hasAlpha = image.getColorModel().hasAlpha();
        HeightSamples field = new HeightSamples(
                image.getWidth(),
                image.getHeight(),
                (1 << raster.getSampleModel().getSampleSize(0)) - 1);
        int[] pixels = new int[field.columns * bands];
        for (int row = 0; row < field.rows; row++) {
            raster.getPixels(0, row, field.columns, 1, pixels);
            for (int column = 0; column < field.columns; column++) {
                int at = column * bands;
                if (hasAlpha && pixels[at + bands - 1] == 0) {
                    field.holes.set(row * field.columns + column);
                } else if (bands >= 3 && (pixels[at] != pixels[at + 1] || pixels[at] != pixels[at + 2])) {
                    throw new MapException("pixel (" + column + ", " + row
                            + ") is coloured, so its value is unclear; save the picture as a greyscale PNG");
                }
                field.values[row * field.columns + column] = (char) pixels[at];
            }
        }
        return field;
    }
}
