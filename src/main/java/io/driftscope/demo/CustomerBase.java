package io.driftscope.demo;

import io.driftscope.demo.random.Traffic;
import io.driftscope.demo.random.Weighted;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** The shop's customers. Only established ones order, so that every order finds its customer at every snapshot. */
final class CustomerBase {
    private static final int ESTABLISHED = 6_000;
    private static final Weighted<String> COUNTRIES = Weighted.of("US", 29)
            .or("BR", 14)
            .or("DE", 12)
            .or("GB", 10)
            .or("IN", 9)
            .or("JP", 7)
            .or("FR", 7)
            .or("CA", 5)
            .or("AU", 4)
            .or("MX", 3);
    private static final Weighted<String> SEGMENTS =
            Weighted.of("consumer", 14).or("small_business", 5).or("enterprise", 1);
    private static final Weighted<String> PLANS =
            Weighted.of("free", 6).or("plus", 3).or("pro", 1);

    private final Random random;
    private final List<Customer> established = new ArrayList<>();
    private long nextId = 100_001;

    CustomerBase(StoryCalendar calendar, Random random) {
        this.random = random;
        for (int newer = ESTABLISHED; newer > 0; newer--) {
            established.add(signUp(calendar.day(OrderBook.DAYS + newer / 8)));
        }
    }

    List<Customer> established() {
        return Collections.unmodifiableList(established);
    }

    Customer any() {
        return established.get(random.nextInt(established.size()));
    }

    Customer anyIn(String country) {
        return Stream.generate(this::any)
                .filter(customer -> customer.country().equals(country))
                .findFirst()
                .orElseThrow();
    }

    List<Customer> newcomersOn(LocalDate day) {
        return Stream.generate(() -> signUp(day)).limit(8 + random.nextInt(8)).toList();
    }

    private Customer signUp(LocalDate day) {
        return new Customer(
                nextId++,
                COUNTRIES.draw(random),
                SEGMENTS.draw(random),
                PLANS.draw(random),
                day,
                Traffic.moment(day, LocalTime.MAX, random));
    }
}
