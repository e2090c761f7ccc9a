package citadel.cook.godot.file;

import citadel.cook.io.Value;

/** The content of a value that refers to a {@code [sub_resource]} or an {@code [ext_resource]} of its file. */
record Reference(Document file, String tag, String id) {
    static Value.Node to(Document file, boolean isExternal, String id) {
        return isExternal
                ? Variants.tagged(new Reference(file, "ext_resource", id), "ExtResource")
                : Variants.tagged(new Reference(file, "sub_resource", id), "SubResource");
    }
}
