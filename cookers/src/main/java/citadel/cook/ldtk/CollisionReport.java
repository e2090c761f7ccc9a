package citadel.cook.ldtk;

import citadel.cook.format.CookOptions;
import citadel.cook.format.Notes;
import citadel.cook.ldtk.ContentGroup.Sort;
import citadel.cook.ldtk.LdtkCollisionRules.Verdict;
import citadel.cook.select.NameHints;
import citadel.cook.select.NameList;
import citadel.cook.select.Selectors;
import citadel.io.Messages;
import citadel.map.MapException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Counts what was made solid and what was not, and tells the user. LDtk has no notion of collision, so each game has a
 * rule of its own, and the names in a project are the only sign of it. Not thread-safe.
 */
final class CollisionReport {
    private static final int MAX_LISTED = 20;

    /** Counts the members of one group that got the same verdict. */
    static final class Tally {
        private final ContentGroup group;
        private final Verdict verdict;
        private long count;

        private Tally(ContentGroup group, Verdict verdict) {
            this.group = group;
            this.verdict = verdict;
        }

        /** Counts one more, and says whether it is solid. */
        boolean add() {
            count++;
            return verdict.isSolid();
        }

        private boolean isValue() {
            return group.sort() == Sort.VALUE;
        }

        private Optional<String> selector(Predicate<String> name) {
            return group.names().stream().filter(name).findFirst().map(group::selector);
        }

        /**
         * A selector for the group: one of its names that passes the test, or else custom data with the same meaning.
         */
        private Optional<String> selector(Predicate<String> name, boolean blocks) {
            return selector(name)
                    .or(() -> group.marks().stream()
                            .filter(mark -> mark.blocks() == blocks)
                            .findFirst()
                            .map(CustomData.Mark::selector));
        }
    }

    private record Key(ContentGroup group, Verdict verdict) {}

    /** What is open but looks solid, and the setting that would close it. */
    private record Suspect(String description, String setting, String name) {
        String selector() {
            return setting.equals("layers") ? name + "/*" : name;
        }
    }

    private final Map<Key, Tally> tallies = new LinkedHashMap<>();
    private final Definitions definitions;

    /** The keys that the user has not set, and that no warning has proposed. */
    private final Set<String> unset;

    CollisionReport(CookOptions options, Definitions definitions) {
        this.definitions = definitions;
        this.unset = Selectors.unsetKeys(options);
    }

    Tally tally(ContentGroup group, Verdict verdict) {
        return tallies.computeIfAbsent(new Key(group, verdict), key -> new Tally(group, verdict));
    }

    void report(Notes notes) {
        notes.info("solid: " + list(tally -> tally.verdict.isSolid()));
        String open = list(tally -> !tally.verdict.isSolid());
        if (!open.isEmpty()) {
            notes.info("not solid: " + open);
        }
        customData().ifPresent(notes::info);
        byLayer(tally -> true).values().stream()
                .flatMap(layer -> Stream.concat(uncertainWalls(layer).stream(), openTilesOverWalls(layer).stream()))
                .limit(MAX_LISTED)
                .forEach(notes::warn);
        List<Suspect> suspects = suspects();
        if (!suspects.isEmpty()) {
            notes.warn("not solid, but named like collision: "
                    + join(suspects.stream().map(Suspect::description), ", ") + "; under [cook], use "
                    + settings(suspects) + " to close them, or "
                    + setting("passable", suspects.stream().map(Suspect::selector)) + " to confirm that they are open");
        }
    }

    MapException nothingSolid(List<String> unmatched) {
        List<Suspect> suspects = suspects();
        if (suspects.isEmpty()) {
            suspects = tallies.values().stream()
                    .filter(tally -> tally.verdict == Verdict.UNMARKED && tally.isValue())
                    .max(Comparator.comparingLong(tally -> tally.count))
                    .map(most -> List.of(new Suspect("", "layers", most.group.layer())))
                    .orElse(List.of());
        }
        String content = list(tally -> true);
        return new MapException("the map has no collision; "
                + (suspects.isEmpty()
                        ? "paint the walls in an IntGrid layer named Collisions, or name what blocks in layers or solid"
                                + " under [cook]"
                        : "say what blocks under [cook] in the map's .toml file, perhaps with " + settings(suspects))
                + (content.isEmpty() ? ". The levels are empty" : ". The levels have " + content)
                + customData().map(line -> "; " + line).orElse("")
                + unmatched.stream().map(line -> ". " + line).collect(Collectors.joining()));
    }

    private Optional<String> customData() {
        Stream<String> names = definitions.placedData().entrySet().stream()
                .map(name -> Messages.quote(name.getKey()) + " (" + name.getValue() + ")");
        return Optional.of(join(names, ", "))
                .filter(list -> !list.isEmpty())
                .map(list -> "the custom data of tiles is not read unless solid or passable selects by it: " + list);
    }

    /** A warning about what is solid only because it is in a collision layer, as ladders and water often are. */
    private Optional<String> uncertainWalls(List<Tally> layer) {
        boolean trustValues = layer.stream().filter(Tally::isValue).count() == 1;
        List<Tally> uncertain = layer.stream()
                .filter(tally -> tally.verdict == Verdict.IN_COLLISION_LAYER)
                .filter(tally -> tally.selector(NameHints::looksOpen, false).isPresent()
                        || (tally.isValue()
                                && !trustValues
                                && tally.selector(NameHints::looksLikeWall).isEmpty()))
                .toList();
        if (uncertain.isEmpty()) {
            return Optional.empty();
        }
        List<String> open = uncertain.stream()
                .flatMap(tally -> tally.selector(NameHints::looksOpen, false).stream())
                .toList();
        // Where no name says which are open, opening any of them would be a guess.
        String remedy = open.isEmpty()
                ? "list the open ones in passable, and confirm the rest with "
                        + setting(
                                "solid",
                                uncertain.stream().map(tally -> tally.group.selector("" + tally.group.number())))
                : "list them in solid to confirm that, or open them with " + setting("passable", open.stream());
        return Optional.of("solid, but perhaps not walls: " + describe(uncertain) + "; under [cook], " + remedy);
    }

    /** A warning for a user who may expect a passable tile to open the value under it. */
    private static Optional<String> openTilesOverWalls(List<Tally> layer) {
        List<Tally> open = layer.stream()
                .filter(tally -> tally.verdict == Verdict.PASSABLE)
                .toList();
        if (open.isEmpty()
                || open.stream().anyMatch(Tally::isValue)
                || layer.stream().noneMatch(tally -> tally.isValue() && tally.verdict.isSolid())) {
            return Optional.empty();
        }
        return Optional.of("passable selects " + describe(open)
                + ", but the values under them stay solid; list the values in passable instead");
    }

    private List<Suspect> suspects() {
        List<Suspect> suspects = new ArrayList<>();
        byLayer(tally -> true).forEach((name, layer) -> {
            Set<Sort> solid = layer.stream()
                    .filter(tally -> tally.verdict.isSolid())
                    .map(tally -> tally.group.sort())
                    .collect(Collectors.toSet());
            List<Tally> unmarked = layer.stream()
                    .filter(tally -> tally.verdict == Verdict.UNMARKED)
                    .toList();
            int before = suspects.size();
            for (Tally tally : unmarked) {
                // The values of a layer and the tiles drawn over them are two views of the same walls.
                if (solid.isEmpty() || solid.contains(tally.group.sort())) {
                    tally.selector(
                                    tally.group.sort() == Sort.ENTITY ? NameHints::looksLikeWall : NameHints::mayBlock,
                                    true)
                            .ifPresent(
                                    selector -> suspects.add(new Suspect(describe(List.of(tally)), "solid", selector)));
                }
            }
            boolean looksSolid = unmarked.stream().anyMatch(Tally::isValue)
                    ? NameHints.mayBlock(name)
                    : !unmarked.isEmpty() && NameHints.saysSolid(name);
            if (looksSolid && solid.isEmpty() && suspects.size() == before) {
                suspects.add(new Suspect("layer " + Messages.quote(name), "layers", name));
            }
        });
        return suspects;
    }

    private String settings(List<Suspect> suspects) {
        return suspects.stream()
                .collect(Collectors.groupingBy(Suspect::setting, LinkedHashMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(each -> setting(each.getKey(), each.getValue().stream().map(Suspect::name)))
                .collect(Collectors.joining(" and "));
    }

    /** TOML allows a key once, so later values are worded as additions. */
    private String setting(String key, Stream<String> names) {
        String setting =
                Selectors.setting(key, names.distinct().limit(MAX_LISTED).toList());
        return unset.remove(key) ? setting : setting.replaceFirst("(?s)(\\w+) = \\[(.*)]", "$2 added to the list $1");
    }

    private String list(Predicate<Tally> filter) {
        // Nearly every IntGrid layer draws tiles, which say nothing unless they have tags or were selected.
        Predicate<Tally> isInformative = tally -> tally.group.sort() != Sort.TILE_OVER_VALUES
                || !tally.group.names().isEmpty()
                || !tally.group.marks().isEmpty()
                || tally.verdict.isSolid();
        return join(byLayer(filter.and(isInformative)).values().stream().map(CollisionReport::describe), "; ");
    }

    private Map<String, List<Tally>> byLayer(Predicate<Tally> filter) {
        Map<String, List<Tally>> layers = tallies.values().stream()
                .filter(filter)
                .collect(Collectors.groupingBy(
                        tally -> tally.group.layer(), LinkedHashMap::new, Collectors.toCollection(ArrayList::new)));
        Comparator<Tally> order = Comparator.comparing((Tally tally) -> tally.group.sort())
                .thenComparingInt(tally -> tally.group.number());
        layers.values().forEach(layer -> layer.sort(order));
        return layers;
    }

    /** Such as {@code value 1 "dirt" (20), value 2 (3) in layer "Ground"}. */
    private static String describe(List<Tally> layer) {
        return join(layer.stream().map(tally -> tally.group.describe() + " (" + tally.count + ")"), ", ") + " in layer "
                + Messages.quote(layer.get(0).group.layer());
    }

    private static String join(Stream<String> items, String separator) {
        return NameList.join(items, MAX_LISTED, separator);
    }
}
