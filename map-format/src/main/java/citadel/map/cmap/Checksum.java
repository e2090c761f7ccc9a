package citadel.map.cmap;

import java.util.zip.CRC32;

/** The file's CRC-32, which leaves out its own four bytes. */
final class Checksum {
    private Checksum() {}

    static int of(byte[] file, int coveredBytes, int crcOffset) {
        CRC32 crc = new CRC32();
        crc.update(file, 0, crcOffset);
        crc.update(file, crcOffset + 4, coveredBytes - crcOffset - 4);
        return (int) crc.getValue();
    }
}
