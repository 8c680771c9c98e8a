// Extending native AI: it goes where that says, at half the pace.
void main()
{
    void self = getlocalvar("self");
    changeentityproperty(self, "xdir", getentityproperty(self, "xdir") / 2);
}
