/**
 * Keeps one drawn object for each of a changing set of things, such as actors.
 *
 * @template {{id: number}} Subject
 * @template Drawn
 */
export class Pool {
  /** @type {Map<number, Drawn>} */
  #byId = new Map();
  #create;
  #remove;

  /**
   * @param {(subject: Subject) => Drawn} create
   * @param {(drawn: Drawn) => void} remove
   */
  constructor(create, remove) {
    this.#create = create;
    this.#remove = remove;
  }

  /**
   * Pairs each subject with its object, and removes the objects of those that are no longer listed.
   *
   * @param {Subject[]} subjects
   * @returns {[Subject, Drawn][]}
   */
  sync(subjects) {
    const before = this.#byId;
    /** @type {[Subject, Drawn][]} */
    const pairs = subjects.map((subject) => [subject, before.get(subject.id) ?? this.#create(subject)]);
    this.#byId = new Map(pairs.map(([{ id }, drawn]) => [id, drawn]));
    for (const [id, drawn] of before) if (!this.#byId.has(id)) this.#remove(drawn);
    return pairs;
  }
}
