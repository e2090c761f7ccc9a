package citadel.cook.godot.file;

import citadel.cook.godot.file.Document.ParseLimits;
import citadel.map.MapException;
import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.ZstdException;
import java.nio.ByteBuffer;

/** The blocks of Zstandard in a file that starts with RSCC, as Godot's FileAccessCompressed writes them. */
final class CompressedBlocks {
    private static final int ZSTANDARD = 2;

    /** Godot's blocks have 4 KiB. */
    private static final int MAX_BLOCK_BYTES = 64 << 10;

    private final BinaryInput in;
    private final int blockSize;
    private final int total;
    private final int[] sizes;

    /** Reads the table of blocks, which follows the magic number. */
    CompressedBlocks(BinaryInput in) throws MapException {
        this.in = in;
        if (in.int32() != ZSTANDARD) {
            throw in.damaged("the file is not compressed with Zstandard");
        }
        blockSize = in.int32();
        total = in.int32();
        if (blockSize <= 0 || blockSize > MAX_BLOCK_BYTES || total < 0 || total > ParseLimits.MAX_BYTES) {
            throw in.error("the file is past the limit of 512 MiB after decompression, or of 64 KiB in a block; "
                    + "split it, or save it again in Godot 4");
        }
        int blocks = total / blockSize + 1;
        ByteBuffer table = in.need((long) blocks * Integer.BYTES);
        sizes = new int[blocks];
        for (int i = 0; i < blocks; i++) {
            sizes[i] = table.getInt();
        }
    }

    int total() {
        return total;
    }

    /** The whole blocks that hold the first {@code wanted} bytes. */
    byte[] expand(int wanted) throws MapException {
        int blocks = (Math.min(wanted, total) + blockSize - 1) / blockSize;
        long stored = 0;
        for (int i = 0; i < blocks; i++) {
            // No block is empty, so a short file cannot claim much memory.
            stored += sizes[i] > 0 ? sizes[i] : Integer.MAX_VALUE;
        }
        ByteBuffer source = in.need(stored);
        byte[] bytes = new byte[Math.min(total, blocks * blockSize)];
        try (ZstdDecompressCtx zstd = new ZstdDecompressCtx()) {
            for (int i = 0; i < blocks; i++) {
                int start = i * blockSize;
                int size = Math.min(blockSize, total - start);
                int offset = source.arrayOffset() + source.position();
                if (zstd.decompressByteArray(bytes, start, size, source.array(), offset, sizes[i]) != size) {
                    throw in.damaged("a compressed block is too short");
                }
                in.skip(sizes[i]);
            }
        } catch (ZstdException e) {
            throw in.damaged("a compressed block is damaged");
        }
        return bytes;
    }
}
