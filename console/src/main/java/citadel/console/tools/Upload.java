package citadel.console.tools;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import citadel.server.http.HttpError;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.multipart.DefaultHttpDataFactory;
import io.netty.handler.codec.http.multipart.FileUpload;
import io.netty.handler.codec.http.multipart.HttpPostMultipartRequestDecoder;
import io.netty.handler.codec.http.multipart.HttpPostRequestDecoder.TooManyFormFieldsException;
import io.netty.handler.codec.http.multipart.InterfaceHttpData;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the files of a {@code multipart/form-data} body, in memory. */
final class Upload {
    static final int MAX_BYTES = 64 << 20;
    static final int MAX_FILES = 64;

    private static final int MAX_NAME_CHARS = 255;
    /** RFC 2046 allows a boundary 70 characters. */
    private static final Pattern FIRST_LINE = Pattern.compile("--([!#-~]{1,70})\r\n");

    private static final Pattern ESCAPES = Pattern.compile("(?:%\\p{XDigit}{2})++");

    private static final String NOT_A_FORM = "the body must be multipart/form-data, as from: curl -F file=@level.obj";

    private Upload() {}

    /** By name, with no folder. There is at least one. */
    static Map<String, byte[]> files(ByteBuffer body) {
        Matcher first = FIRST_LINE.matcher(ISO_8859_1.decode(body.slice().limit(Math.min(body.remaining(), 80))));
        if (!first.lookingAt()) {
            throw new HttpError(400, NOT_A_FORM);
        }
        FullHttpRequest form =
                new DefaultFullHttpRequest(HttpVersion.HTTP_1_1, HttpMethod.POST, "/", Unpooled.wrappedBuffer(body));
        form.headers().set("content-type", "multipart/form-data; boundary=\"" + first.group(1) + "\"");
        try {
            HttpPostMultipartRequestDecoder decoder =
                    new HttpPostMultipartRequestDecoder(new DefaultHttpDataFactory(false), form, UTF_8, MAX_FILES, -1);
            try {
                return files(decoder);
            } finally {
                decoder.destroy();
            }
        } catch (TooManyFormFieldsException e) {
            throw new HttpError(413, "more than " + MAX_FILES + " files; drop the level and only those that it needs");
        } catch (DecoderException | IOException | IllegalArgumentException | IndexOutOfBoundsException e) {
            throw new HttpError(400, NOT_A_FORM);
        }
    }

    private static Map<String, byte[]> files(HttpPostMultipartRequestDecoder decoder) throws IOException {
        Map<String, byte[]> files = new HashMap<>();
        for (InterfaceHttpData part : decoder.getBodyHttpDatas()) {
            if (!(part instanceof FileUpload file)) {
                throw new HttpError(400, "the form's field " + HttpError.quote(part.getName()) + " is not a file");
            }
            String name = name(file.getFilename());
            if (files.put(name, file.get()) != null) {
                throw new HttpError(400, "two files are named " + HttpError.quote(name) + "; rename one");
            }
        }
        if (files.isEmpty() || decoder.currentPartialHttpData() != null) {
            throw new HttpError(400, "the form has no file, or is cut short");
        }
        return files;
    }

    /** RFC 7578 lets a name be percent-encoded. Netty's decoder would replace unencoded commas, colons and the like. */
    private static String name(String sent) {
        String path = ESCAPES.matcher(sent)
                .replaceAll(run -> Matcher.quoteReplacement(URLDecoder.decode(run.group(), UTF_8)));
        String name = path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
        if (name.length() > MAX_NAME_CHARS
                || name.matches("\\.{0,2}")
                || name.chars().anyMatch(Character::isISOControl)) {
            throw new HttpError(400, HttpError.quote(name) + " cannot be a file's name");
        }
        return Normalizer.normalize(name, Normalizer.Form.NFC);
    }
}
