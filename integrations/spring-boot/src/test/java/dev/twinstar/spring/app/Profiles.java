package dev.twinstar.spring.app;

import dev.twinstar.Json;
import dev.twinstar.Queries;
import dev.twinstar.Query;
import dev.twinstar.Update;

@Queries
interface Profiles {
    record Settings(String homeTown) {}

    @Update("INSERT INTO profile VALUES (1, :settings)")
    void add(@Json Settings settings);

    @Query("SELECT settings FROM profile")
    @Json
    Settings settings();

    @Query("SELECT settings FROM profile")
    @Json
    String stored();
}
