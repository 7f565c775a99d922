package io.driftscope.segment;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Coded conditions, in the order of their dimensions. */
record Rule(List<Term> terms) {
    static final Rule EVERYTHING = new Rule(List.of());

    record Term(int dimension, int code) {}

    /** Shorter rules first, then those on earlier dimensions: the order in which ties are settled. */
    static int simplestFirst(Rule one, Rule other) {
        int order = Integer.compare(one.depth(), other.depth());
        for (int i = 0; order == 0 && i < one.depth(); i++) {
            order = Integer.compare(
                    one.terms.get(i).dimension(), other.terms.get(i).dimension());
        }
        for (int i = 0; order == 0 && i < one.depth(); i++) {
            order = Integer.compare(one.terms.get(i).code(), other.terms.get(i).code());
        }
        return order;
    }

    int depth() {
        return terms.size();
    }

    Rule and(int dimension, int code) {
        List<Term> longer = new ArrayList<>(terms);
        longer.add(new Term(dimension, code));
        longer.sort(Comparator.comparingInt(Term::dimension));
        return new Rule(longer);
    }

    /** The rules with one condition fewer. */
    List<Rule> parents() {
        return depth() < 2
                ? List.of()
                : terms.stream()
                        .map(dropped -> new Rule(terms.stream()
                                .filter(term -> !term.equals(dropped))
                                .toList()))
                        .toList();
    }

    boolean constrains(int dimension) {
        return terms.stream().anyMatch(term -> term.dimension() == dimension);
    }
}
